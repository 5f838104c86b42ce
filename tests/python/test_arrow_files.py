"""The command gives for a Parquet or Arrow file what it gives for the same table's CSV."""
import subprocess

import pandas as pd
import pytest

pytest.importorskip("pyarrow")


@pytest.mark.parametrize("ending", ["parquet", "feather"])
def test_a_table_trains_and_predicts_as_its_csv_does(shop, command, tmp_path, ending):
    frame = shop(300).drop(columns="sales").astype({"size": "category"})
    frame.to_csv(tmp_path / "t.csv", index=False)
    getattr(frame, f"to_{ending}")(tmp_path / f"t.{ending}")
    answers = set()
    for trained_on in ["t.csv", f"t.{ending}"]:
        command("train", trained_on, "--effort", "quick", "-o", "m.json")
        for asked in ["t.csv", f"t.{ending}"]:
            answers.add(command("predict", "m.json", asked, "--probabilities"))
    assert len(answers) == 1

    for output in ["out.csv", f"out.{ending}"]:
        command("predict", "m.json", f"t.{ending}", "--probabilities", "--keep", "day,count",
                "-o", output)
    written = getattr(pd, f"read_{ending}")(tmp_path / f"out.{ending}")
    assert written[["day", "count"]].equals(frame[["day", "count"]])
    wanted = pd.read_csv(tmp_path / "out.csv", float_precision="round_trip")
    assert written.iloc[:, :3].to_dict() == wanted.iloc[:, :3].to_dict()


def test_damaged_and_nested_files_are_refused(shop, command, tmp_path):
    shop(50).to_parquet(tmp_path / "cut.parquet")
    (tmp_path / "cut.parquet").write_bytes((tmp_path / "cut.parquet").read_bytes()[:-20])
    pd.DataFrame({"tags": [[1], [2]], "y": [1, 2]}).to_parquet(tmp_path / "nested.parquet")
    for name, cause in [("cut.parquet", "corrupted"), ("nested.parquet", "column 'tags'")]:
        with pytest.raises(subprocess.CalledProcessError) as refusal:
            command("inspect", name)
        assert cause in refusal.value.stderr


def test_half_floats_are_read_as_their_numbers(command, tmp_path):
    frame = pd.DataFrame({"x": [-2.5, 0.125, None, 1000] * 10, "y": [1.5, 2, 7, 0] * 10})
    frame.to_csv(tmp_path / "t.csv", index=False)
    frame.astype("float16").to_parquet(tmp_path / "t.parquet")
    command("train", "t.csv", "--effort", "quick", "-o", "m.json")
    assert command("predict", "m.json", "t.parquet") == command("predict", "m.json", "t.csv")
