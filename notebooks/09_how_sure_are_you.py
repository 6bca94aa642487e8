# %% [markdown] tags=["slide"]
# # 9. How sure are you?
#
# *"We tested it on a thousand patients and recall was 0.80. Can I promise the hospital 0.80?"*

# %% [markdown]
# By the end of this lesson you will be able to:
#
# - put an interval around a recall, a precision or an F1;
# - tell whether one model really beats another;
# - get the most from a small data set, without fooling yourself.

# %%
import torch

import quiddity as q

# %% [markdown]
# ## Another test set, another score
#
# Imagine a model whose **true recall** is exactly 0.8: that is the share it would find if we could test every sick person there will ever be. Each sick patient is then like the toss of a bent coin, which lands on "found" 80% of the time.
#
# Let us simulate eight hospitals, each testing this same model on ten sick patients.

# %%
torch.manual_seed(0)
found = torch.rand(8, 10) < 0.8
found.sum(dim=1) / 10

# %% [markdown]
# Some report 0.7 and some 0.9. Nobody made a mistake, and the model never changed. They just had different patients. A score from a test set is an **estimate** of the true score, and in real life you see only one of them.
#
# What would make the hospitals agree? Commit to a prediction, then test it.

# %% tags=["slide"]
q.quiz("09-predict-scatter")

# %% tags=["slide"]
q.explorers.sampling()

# %% [markdown]
# More healthy patients steady the specificity, and do nothing at all for recall. They are not in its formula. Only more sick patients pull the recalls together.
#
# So "tested on a thousand patients" sounds better than it is. Lesson 1's Model B was tested on a thousand, but only ten were sick. Its recall rests on ten tosses of the coin.

# %% [markdown]
# ## An interval for a share
#
# Model B found 8 of 10. We cannot know its true recall, but we can try out suspects. If it were really 0.6, how often would a hospital find 8 or more, by luck? What if it were 0.5, or 0.4?

# %%
for suspect in [0.6, 0.5, 0.4]:
    hits = (torch.rand(100_000, 10) < suspect).sum(dim=1)
    print(f"true recall {suspect}: {(hits >= 8).float().mean():.0%} of hospitals find 8 or more")

# %% [markdown]
# A true recall of 0.6 does this well about one time in six, so we cannot rule it out. A true recall of 0.4 would need a one-in-a-hundred fluke. Suspects that are too high fail in the same way: a recall of 0.99 would hardly ever miss two in ten.
#
# The suspects that survive form a range, called a **confidence interval**. The **Wilson interval** is a formula that finds nearly this range with no simulation. Give it the top and the bottom of the share.

# %% [markdown] tags=["slide"]
# Model B found 8 of the 10 sick patients. What might its true recall be?

# %% tags=["same-slide", "show-code"]
q.wilson(8, 10)

# %% [markdown] tags=["same-slide"]
# Anything from 0.49 to 0.94. The honest report is "recall 0.80 (95% interval 0.49 to 0.94)".

# %% [markdown]
# The 95% describes the method: of all the test sets that you might draw, about 95 in 100 give an interval that contains the true value. Go back to the explorer, switch on the intervals, and count those that miss. You never know whether yours is one of them.
#
# To narrow the interval you need more positives, and it narrows slowly.

# %% tags=["slide"]
q.plots.interval_by_positives();

# %% [markdown]
# It works for any share, if you give it that share's own denominator: the positives for recall, the alarms for precision, all the rows for accuracy.
#
# In lesson 8 we aimed to stop 95% of spam, and on the test set stopped 471 of 502. Was the promise broken, or were we unlucky?

# %%
q.wilson(471, 502)

# %% [markdown]
# The interval runs from 0.914 to 0.956. It includes 0.95, so this test cannot say. Even 502 positives leave about two points of doubt on each side.

# %% [markdown]
# ## The bootstrap
#
# F1 is not a simple "so many out of so many", so Wilson's formula does not apply. We would like to draw fresh test sets and watch F1 scatter, but we have only one.
#
# So let the test set stand in for the world. Put its rows in a hat. Draw one, note it, *put it back*, and go on until you have as many as you started with. That is a **resample**. Here is one from a hat of ten rows:

# %%
torch.manual_seed(0)
torch.randint(10, (10,)).sort().values

# %% [markdown]
# Some rows came up more than once and others not at all, much as a new test set would have more of some kinds of patient and fewer of others. Without the putting back, we would get the same ten rows every time.
#
# Now resample Model B's thousand patients. The same `rows` pick from the labels and from the predictions, so each patient keeps their own.

# %%
labels, _, model_b = q.datasets.screening()


def resampled_f1():
    rows = torch.randint(1000, (1000,))
    return q.count(labels=labels[rows], predictions=model_b[rows]).f1


resampled_f1(), resampled_f1(), resampled_f1()

# %% [markdown] tags=["slide"]
# Resample many times, and keep the middle 95% of the scores. This is the **bootstrap**.

# %% tags=["same-slide"]
f1_scores = torch.tensor([resampled_f1() for _ in range(2000)])
q.plots.bootstrap_spread(f1_scores, metric="F1");

# %% [markdown]
# `q.bootstrap` does the same from the four counts, which are all it needs to fill the hat. Its random draws differ from ours, so its ends may differ slightly too.

# %%
q.bootstrap(q.count(labels=labels, predictions=model_b), "f1")

# %% [markdown]
# Lesson 5 gave Model B an F1 of 0.444. With an interval of 0.21 to 0.63, even the first of those digits is in doubt.
#
# The hat holds only what you put in it. If a model found 10 of 10, every resample has a recall of 1, and the bootstrap claims certainty where Wilson says 0.72 to 1. So for a share, prefer Wilson. Both methods also take the rows to be separate pieces of evidence: ten scans of one patient are not ten patients.

# %% [markdown]
# ## Comparing two models
#
# Two models are tried on the same 100 invented sick patients. The new one finds 87 and the old one 79. Is the new one better? A natural first move is to give each an interval.

# %% tags=["slide"]
q.plots.interval_bars({"new": q.wilson(87, 100), "old": q.wilson(79, 100)}, metric="Recall");

# %% [markdown] tags=["same-slide"]
# They overlap, but that does not settle it. Look at who found whom.
#
# | | old finds | old misses |
# |---|---|---|
# | new finds | 78 | 9 |
# | new misses | 1 | 12 |

# %% [markdown]
# On 90 patients the models agree. Draw more of the 12 hard cases, and both recalls fall together. That shared luck widens each interval, but does nothing to the gap.
#
# The gap comes from the 10 patients on whom they disagree, and the new model wins 9 of those. Equally good models would split them like coin tosses.

# %%
groups = torch.tensor([78, 9, 1, 12])
new = torch.tensor([1, 1, 0, 0]).repeat_interleave(groups)
old = torch.tensor([1, 0, 1, 0]).repeat_interleave(groups)

# %% [markdown]
# Give each patient a lead: 1 if only the new model found them, −1 if only the old, and otherwise 0. The mean lead is the gap in recall, and we can bootstrap it. Each patient carries both results into every resample, which makes this a **paired comparison**.

# %% tags=["slide"]
lead = (new - old).float()
gaps = lead[torch.randint(100, (10_000, 100))].mean(dim=1)
q.plots.bootstrap_spread(gaps, metric="New recall minus old");

# %% [markdown]
# `q.compare` does this for any metric, by scoring both models on each resample and subtracting.

# %%
q.compare(labels=torch.ones(100), first=new, second=old, metric="recall")

# %% [markdown]
# The gap is 0.08, with an interval of 0.02 to 0.14. Zero is outside it, so luck is a poor explanation: the new model very likely does find more. (Whether it also raises more false alarms is a question for the healthy patients.)
#
# Had the interval included zero, the verdict would be "this test cannot tell", which is not the same as "they are equally good".

# %% [markdown]
# ## Cross-validation
#
# Suppose that you have only 120 rows, and 11 are positive. Set a fifth aside for testing, and your recall rests on about two of them.

# %%
labels, scores = (column[:120] for column in q.datasets.simulated())
labels.sum()

# %% [markdown] tags=["slide"]
# **Cross-validation** gives every row a turn. Split the rows into groups, called **folds**. Hold one out, fit on the rest, and count outcomes on the one held out. Repeat for each fold.

# %% tags=["same-slide"]
q.plots.fold_plan();

# %% [markdown]
# Every row is counted exactly once, by a model that never saw it. These simulated rows are in random order, so we might simply deal them into five folds like cards. How many positives does each fold get?

# %%
folds = torch.arange(120) % 5
folds[labels == 1].bincount()

# %% [markdown]
# One fold has none, so its recall is undefined. Instead, deal out the positives and the negatives separately. Folds that each get their fair share of every class are **stratified**.

# %%
folds[labels == 1] = torch.arange(11) % 5
folds[labels == 0] = torch.arange(109) % 5
folds[labels == 1].bincount()

# %% [markdown]
# Now for the five rounds. To keep them short, all that we fit here is the threshold. With a model of your own, the training goes in the same place, and starts afresh in each round.


# %%
def held_out_counts(fold):
    held_out = folds == fold
    rest = q.sweep(labels=labels[~held_out], scores=scores[~held_out])
    threshold = rest.threshold_for_fbeta(1)
    return q.count(labels=labels[held_out], scores=scores[held_out], threshold=threshold)


rounds = [held_out_counts(fold) for fold in range(5)]
[round(counts.f1, 2) for counts in rounds]

# %% [markdown]
# With two or three positives each, the folds' F1 scores run all the way from 0 to 1. Their mean is 0.667, but lesson 6's rule for batches holds for folds too: add the counts, and divide once.

# %%
sum(rounds)

# %% [markdown]
# The pooled F1 is 0.737, and it draws on all 11 positives. That is far better than two, but it is still only 11. Cross-validation makes full use of your evidence; it cannot make more.
#
# Nor can copying. People often **rebalance** a rare class by repeating its rows. Do that before the split, and copies of one patient land in several folds, so the model is tested on rows that it trained on, at a prevalence it will never meet. Split first, and rebalance only the rows that you fit on.

# %% [markdown] tags=["slide"]
# ## Recap
#
# - A score is an estimate. Report it with an interval.
# - Recall is only as sure as the positives are many.
# - Use Wilson for a share, and the bootstrap for F1.
# - To compare models, bootstrap their gap on the same rows.
# - Stratify the folds, and pool their counts.

# %% [markdown] tags=["slide"]
# ## Check yourself

# %% tags=["same-slide"]
q.quiz("09-check")

# %% [markdown]
# Now try the [exercises for this lesson](../exercises/09_how_sure_are_you_exercises.ipynb). Then put the whole course to work in [10. Capstone](10_capstone.ipynb).
