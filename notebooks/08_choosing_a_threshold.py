# %% [markdown] tags=["slide"]
# # 8. Choosing a threshold
#
# *"The model is trained and goes live on Monday. Where do I draw the line, and what do I say when someone asks why there?"*

# %% [markdown]
# By the end of this lesson you will be able to:
#
# - choose a threshold from what the errors cost, or from a target;
# - report how well it works without flattering it;
# - compare two models before any threshold has been chosen.

# %%
import torch

import quiddity as q

# %% [markdown]
# ## Let the costs choose
#
# Here are lesson 4's ten invented patients again, four of them sick. Suppose that a miss costs £500 in later treatment, and a false alarm costs £100 for a needless second test.

# %%
labels, scores = q.datasets.ten_patients()
labels, scores

# %% [markdown]
# A threshold of 0.5 gives one miss and two false alarms, which is £700 in all. Every threshold has a bill like that, and we can ask for any of them.


# %%
def total_cost(threshold):
    flagged = scores > threshold
    misses = (~flagged & (labels == 1)).sum()
    false_alarms = (flagged & (labels == 0)).sum()
    return int(500 * misses + 100 * false_alarms)


{threshold: total_cost(threshold) for threshold in [0.1, 0.3, 0.5, 0.8]}

# %% [markdown]
# Of these, 0.3 is the cheapest, at £300. It makes just as many errors as 0.5, but they are all of the cheap kind.
#
# There is no need to guess which thresholds to try. The bill changes only when the threshold passes a score, so `q.sweep` tries them all.

# %% [markdown] tags=["slide"]
# As the threshold rises, false alarms cost less and misses cost more. Choose the lowest total.

# %% tags=["same-slide"]
patients = q.sweep(labels=labels, scores=scores)
q.plots.cost_curve(patients, miss=500, false_alarm=100);
# %%
patients.threshold_for_costs(miss=500, false_alarm=100)

# %% [markdown]
# It answers 0.25, the left end of the lowest step. Our 0.3 is on the same step: no patient scores between the two, so they flag the same people.
#
# Now for a larger case, with simulated scores. Commit to a prediction, then test it.

# %% tags=["slide"]
q.quiz("08-predict-cost")

# %% tags=["slide"]
q.explorers.cost()

# %% [markdown]
# Three things to take from that:
#
# - Dearer misses pull the best threshold down. It becomes worth raising several false alarms to avoid one miss.
# - Only the ratio of the costs matters. Double both, and the bill doubles but the lowest point stays put. So you need not know prices, only how many false alarms you would trade for one miss.
# - Rarer positives push the best threshold up, because there are more negatives to raise false alarms. A threshold chosen in one place may not suit another.
#
# The best F1 is no substitute for any of this. F1 has never heard of your costs.

# %% [markdown]
# ## Or meet a target
#
# Sometimes nobody will put a price on an error, but there is a promise to keep: *we stop at least 95% of spam*. Here are a real filter's scores for 1,260 emails, from the Spambase data (Hopkins, Reeber, Forman and Suermondt, Hewlett-Packard, 1999).

# %%
validation = q.datasets.spambase("validation")
spam = q.sweep(labels=validation.labels, scores=validation.scores)

# %% [markdown]
# Flagging everything would keep the promise, so we need a second wish: few false alarms. Set aside the thresholds that break the promise, and of the rest take the one with the best precision. The sweep holds a recall and a precision for every threshold, and a mask in square brackets keeps only the entries where it is `True`.

# %%
keeps_promise = spam.recall >= 0.95
best = spam.precision[keeps_promise].argmax()
spam.thresholds[keeps_promise][best]

# %% [markdown]
# `argmax` gives the position of the largest value. `threshold_for_recall` does those three lines for you, and `threshold_for_precision` does the same for a promise about precision. The sweep's `at` gives the counts at any threshold.

# %%
promised = spam.threshold_for_recall(0.95)
spam.at(promised)

# %% [markdown]
# A threshold of 0.31 gives recall 0.950 and precision 0.885. Can we print that on the box? Not yet.

# %% [markdown] tags=["slide"]
# ## Choose on validation, report on test
#
# | Rows | Their one job |
# |---|---|
# | **training set** | train the model |
# | **validation set** | make your choices, the threshold among them |
# | **test set** | measure the result, once |
#
# Rows that helped to make a choice cannot also judge it.

# %% [markdown]
# We tried over a thousand thresholds and kept the one that suited these emails best. Part of its success is real, and part is the luck of which emails we happened to have. New emails bring new luck. So we fix the threshold, and only then open the test set.

# %%
test = q.datasets.spambase("test")
q.count(labels=test.labels, scores=test.scores, threshold=promised)

# %% [markdown]
# Recall on the test set is 0.938, a little short of the promise. That is the number to report.
#
# It is tempting to nudge the threshold until the test set says 0.95 too. But then the test set has made a choice, its number is as flattering as the first one, and you have no rows left to tell you so. If a promise must hold, aim above it on validation from the start. Lesson 9 shows how much room luck needs.

# %% [markdown]
# ## Calibration
#
# A forecaster says "70% chance of rain" on a hundred different days. If it rains on about seventy, her numbers mean what they say. Scores like that are **calibrated**: of the rows that score about 0.7, about 70% are positive, and likewise for every other score.
#
# Let us check the filter, on the emails that score from 0.6 to 0.8.

# %%
band = (validation.scores >= 0.6) & (validation.scores < 0.8)
validation.scores[band].mean(), validation.labels[band].float().mean()

# %% [markdown]
# Their mean score is 0.72, and 75% of them are spam. That is close.
#
# With calibrated scores you can find the threshold by thinking about a single row. Say that it has a chance $p$ of being positive, a miss costs $C_{FN}$ and a false alarm costs $C_{FP}$.
#
# - Leave it alone, and with chance $p$ it is a miss. On average that costs $p \times C_{FN}$.
# - Flag it, and with chance $1 - p$ it is a false alarm. On average that costs $(1 - p) \times C_{FP}$.
#
# Take a patient with $p = 0.2$ and our earlier costs. Leaving her alone risks 0.2 × £500 = £100. Flagging her risks 0.8 × £100 = £80, so flag her, though she is probably healthy. The threshold is the $p$ at which the two risks are equal.

# %% [markdown] tags=["slide"]
# For calibrated scores, the cheapest threshold is
#
# $$\frac{\text{cost of a false alarm}}{\text{both costs added}} = \frac{C_{FP}}{C_{FP} + C_{FN}}$$
#
# Equal costs give 0.5. The familiar default is a claim that a miss and a false alarm are equally bad.

# %% [markdown]
# If losing a good email is 9 times as bad as seeing a spam, the formula gives 9 / (9 + 1) = 0.9. The sweep, which assumes nothing about calibration, nearly agrees:

# %%
spam.threshold_for_costs(miss=1, false_alarm=9)

# %% [markdown]
# Why is prevalence not in the formula, when it moved the explorer's threshold? Because a true chance already allows for it. The explorer's scores are calibrated at 20% prevalence, and at any other they stop being true chances.
#
# So lying between 0 and 1 does not make a score a chance. For a plainer case, make a second, timid filter by raising every score to the fourth power. Each score shrinks, yet no email overtakes another: the two filters have the same **ranking**.

# %%
timid_scores = validation.scores**4
timid = q.sweep(labels=validation.labels, scores=timid_scores)

# %% [markdown] tags=["slide"]
# The same ranking, but only the first filter's scores can be read as chances.

# %% tags=["same-slide"]
filters = {"original": validation.scores, "timid": timid_scores}
q.plots.calibration_curves(labels=validation.labels, scores=filters);
# %% [markdown]
# Each dot is a band of scores, like the one that we checked. The timid filter's dots lie above the diagonal: its emails are spam more often than it says. Now compare the two in the usual way, at 0.5.

# %%
spam.at(0.5).f1, timid.at(0.5).f1

# %% [markdown]
# F1 is 0.912 against 0.848, so the timid filter looks worse. It is not. Give it a threshold of 0.0625, the fourth power of 0.5, and it flags exactly the emails that the original flags at 0.5. We compared two thresholds, and thought that we were comparing two models.

# %% [markdown]
# ## Across all thresholds
#
# To compare models fairly, give each its own best threshold, or judge the ranking itself. Line up the ten patients from the highest score down, and work out the precision of flagging the first one, the first two, and so on.

# %%
ranked = labels[scores.argsort(descending=True)]
precision_so_far = ranked.cumsum(0) / torch.arange(1, 11)
ranked, precision_so_far

# %% [markdown]
# (`argsort` gives the positions that put the scores in order, `cumsum` keeps a running total of hits, and `arange(1, 11)` counts from 1 to 10.) The sick patients come in places 1, 2, 4 and 7, where precision is 1, 1, 0.75 and 0.57. The mean of those four is the **average precision**, or AP: 0.830.

# %%
precision_so_far[ranked == 1].mean(), patients.average_precision

# %% [markdown] tags=["slide"]
# Average precision is the area under the precision-recall curve, drawn as steps.

# %% tags=["same-slide"]
q.plots.steps_and_lines(patients);
# %% [markdown]
# Each sick patient adds a step, a quarter wide and as tall as the precision there. Joining the dots with straight lines gives another area, here 0.811, from points that no threshold reaches. When many scores tie, the dots are far apart and the lines can flatter a model badly.
#
# A perfect ranking has an AP of 1. A random one has about the prevalence, since that share of whatever it flags is positive. So an AP of 0.3 is a feat where 1% are positive, and worthless where 30% are. And our two filters?

# %%
spam.average_precision, timid.average_precision

# %% [markdown]
# Both have 0.973, as they should.
#
# ## ROC and AUC
#
# You will often meet a second curve. The **ROC curve** plots recall against the false positive rate, which lesson 3 called the false-alarm rate: the share of the negatives that are flagged. The area under it, **AUC**, has a plain meaning: pick one positive and one negative at random, and AUC is the chance that the positive has the higher score. A tie counts as half, and guessing gets 0.5.
#
# Our four sick and six healthy patients make 24 pairs. The sick patient is ahead in 20 of them.

# %%
20 / 24, patients.roc_auc

# %% [markdown]
# Recall is a share of the positives, and the false positive rate is a share of the negatives, so neither cares how many there are of each. To see what follows, simulate an inbox where spam is rare, by counting every good email 60 times. (`torch.where` picks 1 for each spam and 60 for each good email, and `repeat_interleave` makes that many copies.)

# %%
copies = torch.where(validation.labels == 1, 1, 60)
rare_spam = q.sweep(
    labels=validation.labels.repeat_interleave(copies),
    scores=validation.scores.repeat_interleave(copies),
)

# %% [markdown] tags=["slide"]
# One filter in two inboxes. The ROC curves lie exactly on top of each other.

# %% tags=["same-slide"]
q.plots.both_curves({"40% spam": spam, "1% spam": rare_spam});
# %% [markdown]
# AUC is 0.981 in both inboxes, while AP falls from 0.973 to 0.656. At a threshold of 0.5, precision falls from 0.92 to 0.16.
#
# AUC's blindness to prevalence is useful when you want to compare rankings across places with different prevalence. It is dangerous when you want to know whether an alarm can be trusted. And neither AP nor AUC makes a decision: on Monday you will still need a threshold.

# %% [markdown] tags=["slide"]
# ## Recap
#
# - Let costs or a target choose the threshold.
# - Choose on validation data. Report on test data, once.
# - The formula $C_{FP} / (C_{FP} + C_{FN})$ needs calibrated scores; a sweep does not.
# - AP and AUC judge a ranking. AP's baseline is the prevalence; AUC ignores prevalence.

# %% [markdown] tags=["slide"]
# ## Check yourself

# %% tags=["same-slide"]
q.quiz("08-check")

# %% [markdown]
# Now try the [exercises for this lesson](../exercises/08_choosing_a_threshold_exercises.ipynb). Then go on to [9. How sure are you?](09_how_sure_are_you.ipynb)
