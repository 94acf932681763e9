# Writes gbm_replay.csv and gbm_replay.json. Run it in this folder: Rscript gbm_replay.R
# It needs Debian's r-cran-gbm and r-cran-jsonlite. The tests need only the two files.
suppressMessages({ library(gbm); library(jsonlite) })

# A table made for ties: few values, a column that nearly mirrors another, and thin levels.
set.seed(2024)
n <- 200
d <- data.frame(
  age = round(runif(n, 18, 80)), size = round(rnorm(n), 2), band = sample(0:3, n, TRUE),
  region = sample(sprintf("r%02d", 1:14), n, TRUE), sex = sample(c("f", "m"), n, TRUE)
)
d$mirror <- -d$band + (runif(n) < 0.1)
score <- d$age / 60 + d$size / 2 + as.integer(factor(d$region)) %% 3 * 0.4 - 1.2
d$patchy_age <- ifelse(runif(n) < 0.3, NA, d$age)
d$patchy_region <- ifelse(runif(n) < 0.1, NA, d$region)
d$weight <- round(runif(n, 0.1, 3), 2)
d$exposure <- round(runif(n, 0.2, 2), 2)
d$gaussian <- round(score + rnorm(n), 1)
d$bernoulli <- rbinom(n, 1, plogis(score))
d$poisson <- rpois(n, d$exposure * exp(score - 1))
# The last 50 rows are new. They have gaps in every column, and a level that training lacks.
training <- 1:150
for (j in 1:6) d[150 + sample(50, 4), j] <- NA
d$region[200] <- "unseen"
# A balanced design, in which different leaves offer splits of the same gain.
bits <- c("bit0", "bit1", "bit2", "bit3")
for (k in 0:3) d[[bits[k + 1]]] <- (0:(n - 1) %/% 2^k) %% 2
d$number <- 0:(n - 1) %% 16
write.csv(d, "gbm_replay.csv", row.names = FALSE, na = "", quote = FALSE)
d <- read.csv("gbm_replay.csv", na.strings = "", stringsAsFactors = TRUE)

whole <- c("age", "size", "band", "region", "sex", "mirror")
patchy <- c("patchy_age", "size", "band", "patchy_region", "sex", "mirror")
designs <- list(
  defaults = list(columns = whole, settings = list()),
  small_leaves = list(columns = whole, settings = list(interaction.depth = 8, n.minobsinnode = 1)),
  no_bags = list(columns = whole, settings = list(interaction.depth = 3, bag.fraction = 1)),
  gaps = list(columns = patchy, settings = list(interaction.depth = 4, n.minobsinnode = 3)),
  weights = list(columns = patchy, weighted = TRUE,
                 settings = list(interaction.depth = 4, shrinkage = 0.5, bag.fraction = 0.82)),
  offset = list(columns = whole, offset = TRUE,
                settings = list(interaction.depth = 5, n.minobsinnode = 2))
)

cases <- list()
for (distribution in c("gaussian", "bernoulli", "poisson")) for (name in names(designs)) {
  design <- designs[[name]]
  if (distribution == "bernoulli" && isTRUE(design$offset)) next
  seed <- length(cases) + 1
  terms <- c(design$columns, if (isTRUE(design$offset)) "offset(log(exposure))")
  arguments <- list(reformulate(terms, distribution), distribution, d[training, ], n.trees = 40)
  if (isTRUE(design$weighted)) arguments$weights <- d$weight[training]
  set.seed(seed)
  model <- do.call(gbm, c(arguments, design$settings))
  cases[[seed]] <- list(
    name = paste(distribution, name), distribution = distribution, seed = seed,
    columns = design$columns, settings = design$settings,
    weighted = isTRUE(design$weighted), offset = isTRUE(design$offset), start = model$initF,
    link = suppressWarnings(predict(model, d, n.trees = 40)),  # without the offset
    influence = summary(model, plotit = FALSE, order = FALSE)$rel.inf
  )
}

set.seed(1)
balanced <- gbm(reformulate(bits, "number"), "gaussian", d[1:96, ], n.trees = 20,
                interaction.depth = 4, n.minobsinnode = 2, bag.fraction = 1)
balanced <- toJSON(predict(balanced, d[1:16, ], n.trees = 20), digits = I(15))

set.seed(7)
samples <- list(small = sample(10, 10), large = { set.seed(7); sample(100000, 5) })
lines <- sapply(cases, toJSON, auto_unbox = TRUE, digits = I(15))
writeLines(c(
  sprintf('{"gbm": "%s", "R": "%s",', packageVersion("gbm"), getRversion()),
  sprintf('"samples": %s,', toJSON(samples)),
  sprintf('"balanced": %s,', balanced),
  '"cases": [', paste(lines, collapse = ",\n"), "]}"
), "gbm_replay.json")
