# arules.R FILE COUNT: prints the median seconds of apriori alone, its itemsets and the version.
suppressMessages(library(arules))
arguments <- commandArgs(trailingOnly = TRUE)
baskets <- as(strsplit(trimws(readLines(arguments[1])), " +"), "transactions")
limits <- list(support = (as.numeric(arguments[2]) - 0.5) / length(baskets),
               target = "frequent itemsets", maxlen = 100, maxtime = 0)
seconds <- numeric(3)
for (round in 1:3) {
  start <- Sys.time()
  found <- apriori(baskets, parameter = limits, control = list(verbose = FALSE))
  seconds[round] <- as.numeric(Sys.time() - start, units = "secs")
}
cat(median(seconds), length(found), as.character(packageVersion("arules")))
