"""Each score beside its baseline and its 95% interval, and whether a gap is more than luck.

    t_distribution, jackknife, intervals           the tools
    shares, means, classes, rankings, bootstrap    each kind of score: its interval and its test
    scoring, foreign, baselines                    which kind each metric is, and its baseline
    classification, regression, comparison,
    leaderboard, marks                             what a reader calls
    result, digits                                 how it all reads

The API page gives a source for each method.
"""
