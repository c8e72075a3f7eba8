# What has moved since a release. Readers' links and stored work follow it from `page` to `to`.
#
# A row with nothing else moves a whole page, whose old address then leads to the new one.
# `anchors` moves only the links to those sections or labs, each to the anchor after it, if any.
# `cells` moves only the work on those cells.
# `state` moves the links that set a lab's control to a value, and `state_not` to any other.

# The opening lab had a threshold and a 0.5% stop. Chapter 3's still has.
- {page: 0-start, to: 3-when-accuracy-lies, state: [class_ratio.percent, 0.5]}
- {page: 0-start, to: 3-when-accuracy-lies, state_not: [class_ratio.threshold, 0.5]}

- {page: 6-your-own-model, to: your-own-model}

- page: 2-four-outcomes
  to: 6-every-threshold
  anchors: {every-threshold-at-once, lab-roc, lab-build-the-roc-curve: build-the-roc-curve}
  cells: [pairs, ten-curves]
- page: 3-when-accuracy-lies
  to: 6-every-threshold
  anchors:
    lab-calibration:
    deeper-can-you-believe-a-risk: can-you-believe-a-risk
    lab-what-was-said-and-what-happened: lab-calibration
  cells: [risks]
- page: 4-cross-validation
  to: 7-luck
  anchors:
    lab-luck:
    which-of-two-models-is-better:
    how-much-of-a-score-is-luck: one-model-many-test-sets
    lab-draw-another-test-set: lab-luck
  cells: [interval, compare-clear, compare-close]

# Sections that have a new name on the same page
- page: 1-three-way-split
  to: 1-three-way-split
  anchors:
    lab-deal-the-cases: lab-three_parts
    lab-how-flexible-should-a-model-be: lab-complexity
    lab-winning-by-luck: lab-peeking
    lab-one-model-many-verdicts: lab-split_sizes
    leaks: why-two-parts-are-not-enough
    second-experiments: a-30-second-experiment
- page: 2-four-outcomes
  to: 2-four-outcomes
  anchors:
    lab-move-the-threshold: lab-threshold
    ten-emails: two-ways-to-be-wrong
    one-number-for-both: four-questions
    lab-what-f1-rewards: lab-f1
    lab-take-turns-as-positive: lab-per_class
    second-experiments: a-30-second-experiment
- page: 3-when-accuracy-lies
  to: 3-when-accuracy-lies
  anchors:
    lab-a-real-model-against-doing-nothing: lab-class_ratio
    lab-change-the-price: lab-remedies
    three-more-traps: common-mistakes
    second-experiments: a-30-second-experiment
- page: 4-cross-validation
  to: 4-cross-validation
  anchors:
    lab-how-many-folds: lab-folds
    run-it: by-hand-then-in-a-loop
    lab-the-whole-recipe: lab-recipe
    lab-match-the-split-to-the-data: lab-splitters
    second-experiments: a-30-second-experiment
- page: 5-regression-metrics
  to: 5-regression-metrics
  anchors:
    lab-one-very-late-dinner: lab-outlier
    lab-beat-the-mean: lab-line
    second-experiments: a-30-second-experiment
