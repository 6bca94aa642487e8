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
# Let us simulate eight hospitals, each testing this same model on ten sick patients drawn from the same population. `torch.rand(8, 10)` gives each hospital a row of ten random numbers between 0 and 1, and one below 0.8 counts as found.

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
# So "tested on a thousand patients" sounds better than it is. Lesson 1's model B was tested on a thousand, but only ten were sick. Its recall rests on ten tosses of the coin.

# %% [markdown]
# ## An interval for a share
#
# Model B found 8 of 10. We cannot know its true recall, but we can try out suspects. If it were really 0.7, how often would a hospital find 8 or more, by luck? What if it were lower still?

# %%
for suspect in [0.7, 0.6, 0.4]:
    hits = (torch.rand(100_000, 10) < suspect).sum(dim=1)
    print(f"true recall {suspect}: {(hits >= 8).float().mean():.0%} of hospitals find 8 or more")

# %% [markdown]
# Even a true recall of 0.6 does this well about one time in six, so we cannot rule it out. A true recall of 0.4 would need a one-in-a-hundred fluke. Suspects that are too high fail in the same way: a recall of 0.99 would hardly ever miss two in ten.
#
# The suspects that survive form a range, called a **confidence interval**. The custom is to rule out a suspect that needs a fluke rarer than 1 in 40. Doing that on both sides leaves a 95% interval. The **Wilson interval** is a formula that comes close to this range with no simulation. Give it the two counts: so many, out of so many.

# %% [markdown] tags=["slide"]
# Model B found 8 of the 10 sick patients. What might its true recall be?

# %% tags=["same-slide", "show-code"]
q.wilson(8, 10)

# %% [markdown] tags=["same-slide"]
# Anything from 0.49 to 0.94 fits what we saw. So do not promise 0.80. Report "recall 0.80 (95% interval 0.49 to 0.94)".

# %% [markdown]
# To narrow the interval you need more positives, and it narrows slowly.

# %% tags=["slide"]
q.plots.interval_by_positives();
# %% [markdown]
# Wilson's formula works for any share, if you give it that share's own denominator: the positives for recall, the alarms for precision, all the rows for accuracy.
#
# In lesson 8 we aimed to stop 95% of spam, and on the test set stopped 471 of 502. Was the promise broken, or were we unlucky?

# %%
q.wilson(471, 502)

# %% [markdown]
# The interval runs from 0.914 to 0.956. It includes 0.95, so this test cannot say. Even 502 positives leave about 0.02 of doubt on each side.

# %% [markdown] tags=["slide"]
# ## What the interval means
#
# The true recall stays put. It is the interval that moves, from one test set to the next.
#
# About 95 test sets in 100 give an interval that contains the true value. You never know whether yours is one of them.

# %% [markdown]
# Go back to the explorer, show the intervals, and draw all 100 test sets. A handful of them get a cross, though nobody did anything wrong. The 95% is the method's record over many tests. It is not a guarantee for yours.
#
# Nor does the interval say where the next test's score will fall, since that test brings luck of its own. And luck is all that it allows for. It knows nothing of wrong labels, a threshold tuned on the test set, or a hospital whose patients are unlike yours.

# %% [markdown]
# ## The bootstrap
#
# F1 is not a simple "so many out of so many", so we cannot hand it to Wilson's formula. We would like to draw fresh test sets and watch F1 scatter, but we have only one.
#
# So let the test set stand in for the world. Put its rows in a hat. Draw one, note it, *put it back*, and go on until you have as many as you started with. That is a **resample**. `torch.randint` draws the row numbers. Here is one resample from a hat of ten rows:

# %%
torch.manual_seed(0)
torch.randint(10, (10,)).sort().values

# %% [markdown]
# Some rows came up more than once and others not at all, much as a new test set would have more of some kinds of patient and fewer of others. Without the putting back, we would get the same ten rows every time.
#
# Now resample model B's thousand patients. The same `rows` pick from the labels and from the predictions, so each patient keeps their own.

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
# Lesson 5 gave model B an F1 of 0.444. With an interval of 0.21 to 0.63, even the first of those digits is in doubt.
#
# The hat holds only what you put in it. If a model found 10 of 10, every resample has a recall of 1, and the bootstrap claims certainty where Wilson says 0.72 to 1. So for a share, prefer Wilson. Both methods also take the rows to be separate pieces of evidence: ten scans of one patient are not ten patients.

# %% [markdown]
# ## Comparing two models
#
# Two models are tried on the same 100 invented sick patients. The new one finds 87 and the old one 79. Is the new one better? A natural first move is to give each an interval.

# %% tags=["slide"]
intervals = {"new": q.wilson(87, 100), "old": q.wilson(79, 100)}
q.plots.interval_bars(intervals, metric="Recall");
# %% [markdown] tags=["same-slide"]
# They overlap, but that does not settle it. Look at who found whom.
#
# | | old finds | old misses |
# |---|---|---|
# | new finds | 78 | 9 |
# | new misses | 1 | 12 |

# %% [markdown]
# On 90 patients the models agree. Had we drawn more of the hard cases that both miss, and fewer of the easy ones, both recalls would have fallen together. That shared luck widens each interval, but does nothing to the gap.
#
# The gap comes from the 10 patients on whom they disagree, and the new model wins 9 of those. Equally good models would split them like coin tosses, and ten tosses are that lopsided only about one time in fifty. To put an interval on the gap itself, first write the table out as one row for each patient, with 1 for found.

# %%
groups = torch.tensor([78, 9, 1, 12])
new = torch.tensor([1, 1, 0, 0]).repeat_interleave(groups)
old = torch.tensor([1, 0, 1, 0]).repeat_interleave(groups)

# %% [markdown]
# Give each patient a lead: 1 if only the new model found them, −1 if only the old, and otherwise 0. The mean lead is the gap in recall, and we can bootstrap it. Each patient carries both results into every resample, which makes this a **paired comparison**. The code draws 10,000 resamples at once.

# %% [markdown] tags=["slide"]
# Bootstrap the gap, with both models on the same rows. Is zero inside the interval?

# %% tags=["same-slide"]
lead = (new - old).float()
gaps = lead[torch.randint(100, (10_000, 100))].mean(dim=1)
q.plots.bootstrap_spread(gaps, metric="New recall minus old");
# %% [markdown]
# `q.compare` does this for any metric, by scoring both models on each resample and subtracting.

# %%
q.compare(labels=torch.ones(100), first=new, second=old, metric="recall")

# %% [markdown]
# The gap is 0.08, with an interval of 0.02 to 0.14. Zero is outside it, so luck is a poor explanation: we have good evidence that the new model finds more. (Whether it also raises more false alarms is a question for the healthy patients.)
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
# **Cross-validation** gives every row a turn. Split the rows into groups, called **folds**. Hold one out, train on the rest, and count outcomes on the one held out. Repeat for each fold.

# %% tags=["same-slide"]
q.plots.fold_plan();
# %% [markdown]
# Every row is counted exactly once, by a model that never saw it. These simulated rows are in random order, so we might simply deal them into five folds like cards. `arange` numbers the rows, and `% 5` takes the remainder: 0, 1, 2, 3, 4, 0, 1 and so on. How many positives does each fold get?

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
# Now for the five rounds. To keep them short, all that we learn from the other folds here is the threshold. With a model of your own, the training goes in the same place, and starts afresh in each round.


# %%
def held_out_counts(fold):
    held_out = folds == fold
    rest = q.sweep(labels=labels[~held_out], scores=scores[~held_out])
    threshold = rest.threshold_for_fbeta(1)
    return q.count(labels=labels[held_out], scores=scores[held_out], threshold=threshold)


rounds = [held_out_counts(fold) for fold in range(5)]
[round(counts.f1, 2) for counts in rounds]

# %% [markdown]
# With two or three positives each, the folds' F1 scores run all the way from 0 to 1. Their mean is 0.667, but a mean of such tiny fractions shifts with how the rows happened to be grouped. Lesson 6's rule for batches holds for folds too: add the counts, and divide once. This is called **pooling**.

# %%
sum(rounds)

# %% [markdown]
# The pooled F1 is 0.737, and it draws on all 11 positives. That is far better than two, but it is still only 11. Cross-validation makes full use of your evidence; it cannot make more.
#
# Each round made its own choices, so this score judges your recipe rather than any one model. For the model that you will use, follow the recipe once more on all the rows. An interval from pooled counts is only a rough guide, because the rounds share training rows.
#
# One last trap. People often **rebalance** a rare class by repeating its rows. Do that before the split, and copies of one patient land in several folds, so the model is tested on rows that it trained on, at a prevalence it will never meet. Split first, and rebalance only the rows that you train on.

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
