# What has moved since a release. Readers' links and stored work follow it from `page` to `to`.
#
# A row with nothing else moves a whole page, whose old address then leads to the new one.
# `anchors` moves only the links to those sections or labs, and `cells` only the work on those cells.
# `state` moves the links that set a lab's control to a value, and `state_not` to any other.

# The opening lab had a threshold and a 0.5% stop. Chapter 3's still has.
- {page: 0-start, to: 3-when-accuracy-lies, state: [class_ratio.percent, 0.5]}
- {page: 0-start, to: 3-when-accuracy-lies, state_not: [class_ratio.threshold, 0.5]}
