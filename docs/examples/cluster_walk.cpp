// mpirun -n 4 cluster_walk: sorts twelve items, with a guide on each rank after the first.
#include <iostream>
#include <lasius/mpi.hpp>
#include <numeric>

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  const auto sort = [](lasius::Ant& ant) {
    std::vector<int> left(12);
    std::iota(left.rbegin(), left.rend(), 0);
    int misplaced = 0;
    for (int place = 0; !left.empty(); ++place) {
      const int item = ant.choose(place, left);
      std::erase(left, item);
      misplaced += std::abs(item - place);
    }
    return misplaced;
  };
  const auto result = lasius::mpi::minimize_walk(
      MPI_COMM_WORLD, sort, {.states = 12, .choices = 12}, {.run = {.stop_at = 0}});
  std::cout << std::to_string(lasius::replay(sort, result.best)) + '\n';
  MPI_Finalize();
}
