# Writes real tables on which no constant of lasius was chosen, as real_tables.hpp reads them. They
# come from R packages, whose help pages credit their sources. Never tune on them.
#   Rscript fresh_tables.R FOLDER
folder <- file.path(commandArgs(trailingOnly = TRUE), "tables")
dir.create(folder, recursive = TRUE, showWarnings = FALSE)
set.seed(1)

# `dropped` are ids, and columns that are known only with the target.
write_table <- function(package, name, target, dropped = NULL) {
  table <- as.data.frame(get(data(list = name, package = package, envir = environment())))
  inputs <- setdiff(names(table), c(target, dropped))
  table <- table[sample(which(!is.na(table[[target]]))), c(inputs, target)]
  # A letter in front keeps every learner from reading a code as a number.
  are_labels <- !vapply(table, is.numeric, TRUE)
  table[are_labels] <- lapply(table[are_labels], function(x) ifelse(is.na(x), NA, paste0("c", x)))
  write.csv(table, gzfile(file.path(folder, paste0(name, ".csv.gz"))), row.names = FALSE, na = "")
  task <- if (is.numeric(table[[target]])) "regression" else "classification"
  data.frame(name, task, rows = nrow(table), columns = length(inputs))
}

listed <- rbind(
  write_table("AER", "CollegeDistance", "education"),
  write_table("AER", "CPS1988", "wage"),
  write_table("AER", "HealthInsurance", "insurance"),
  write_table("AER", "HMDA", "deny"),
  write_table("AER", "NMES1988", "visits", c("nvisits", "ovisits", "novisits", "emergency")),
  write_table("carData", "Arrests", "released"),
  write_table("carData", "BEPS", "vote"),
  write_table("carData", "Chile", "vote"),
  write_table("carData", "GSSvocab", "vocab"),
  write_table("kernlab", "income", "INCOME"),
  write_table("kernlab", "ticdata", "CARAVAN"),
  write_table("mlbench", "DNA", "Class"),
  write_table("mlbench", "Shuttle", "Class"),
  write_table("modeldata", "attrition", "Attrition"),
  write_table("modeldata", "cells", "class", "case"),
  write_table("modeldata", "check_times", "check_time", c("package", "status")),
  write_table("modeldata", "concrete", "compressive_strength"),
  write_table("modeldata", "stackoverflow", "Salary"),
  write_table("modeldata", "wa_churn", "churn")
)
write.csv(listed, file.path(folder, "tables.csv"), row.names = FALSE, quote = FALSE)
