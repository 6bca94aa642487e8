# %% [markdown] tags=["slide"]
# # 3. Precision and recall
#
# A patient whom model B has flagged asks, "Does this mean I'm sick?" The doctor who runs the
# screening asks, "Are we finding the people who are?"
#
# They are asking about the same model, and the two answers are far apart.

# %% [markdown]
# By the end of this lesson you will be able to:
#
# - answer both questions from the four counts, and tell which one you are being asked;
# - say when a question has no answer;
# - explain why a good test for a rare disease raises mostly false alarms.

# %%
import textwrap

import torch

import quiddity as q

# %% [markdown]
# ## Two questions, two denominators
#
# Here again are the 1,000 invented patients, 10 of them sick, and model B's four counts.

# %%
labels, model_a, model_b = q.datasets.screening()
b = q.count(labels=labels, predictions=model_b)
q.plots.confusion_matrix(b, classes=["healthy", "sick"], title="Model B");
# %% [markdown]
# Start with the patient. She does not know whether she is sick. She knows only that she was
# flagged, so the people like her are the other flagged people. There are 26 of them: 8 hits and 18
# false alarms. Her answer is 8 out of 26.

# %% [markdown] tags=["slide"]
# **Precision** asks: of everything that was flagged, what share was really positive?
#
# $$\text{precision} = \frac{\text{hits}}{\text{everything flagged}} = \frac{TP}{TP + FP}$$
#
# For model B it is 8/26 = 0.308. Fewer than one alarm in three is real.

# %%
b.tp / (b.tp + b.fp)

# %% [markdown]
# Now the doctor. Her mind is on the sick, whatever the model said about them. There are 10: the
# same 8 hits, and 2 misses who were sent home. Her answer is 8 out of 10.

# %% [markdown] tags=["same-slide"]
# **Recall** asks: of everything that was really positive, what share was flagged?
#
# $$\text{recall} = \frac{\text{hits}}{\text{every real positive}} = \frac{TP}{TP + FN}$$
#
# For model B it is 8/10 = 0.80.

# %%
b.tp / (b.tp + b.fn)

# %% [markdown] tags=["slide"]
# Both fractions have the hits on top. Precision divides them by their column, and recall by their
# row.

# %% tags=["same-slide"]
q.plots.column_and_row(b, classes=["healthy", "sick"]);
# %% [markdown]
# So each one notices a single kind of error. False alarms pull precision down and leave recall
# alone. Misses pull recall down and leave precision alone. If the names slip away from you, a
# *precise* model is right when it speaks, and to *recall* things is to bring them all back.
#
# The picture turns straight into code. Class 1 is the positive one, so take column 1 of the matrix,
# or row 1, and add it up. In `matrix[row, column]`, a `:` means "all of them", so `matrix[:, 1]` is
# every row's entry in column 1.

# %%
matrix = b.matrix
hits, flagged, really_sick = matrix[1, 1], matrix[:, 1].sum(), matrix[1, :].sum()
hits / flagged, hits / really_sick

# %% [markdown]
# One cell is shaded in neither picture: the 972 correct all-clears. They are what made accuracy
# look so good in lesson 1. Add a million more, and see which metrics notice. `q.Counts` takes four
# counts that you already have, and works out all three.

# %%
crowd = q.Counts(tp=8, fp=18, fn=2, tn=972 + 1_000_000)
print(f"accuracy {crowd.accuracy:.5f}, precision {crowd.precision:.3f}, recall {crowd.recall:.3f}")

# %% [markdown]
# Accuracy is now all but perfect, though no more patients have been helped. Precision and recall
# have not moved. Neither uses TN, so no pile of easy negatives can flatter them.

# %% [markdown] tags=["slide"]
# ## One can be high while the other is low
#
# A spam filter flags 100 emails, and 90 of them are spam. In all, 200 spam emails arrived.
#
# Before you divide, say each question in words and find its group. Which is the 100, and which the
# 200?

# %%
inbox = q.Counts(tp=90, fp=10, fn=110, tn=790)
inbox.precision, inbox.recall

# %% [markdown]
# Its precision is 90/100 = 0.90: nine in ten emails in the spam folder belong there. Its recall is
# 90/200 = 0.45: it let 110 spam emails through, more than it stopped.
#
# This filter is cautious, and model B is eager. Someone who sees only the spam folder would call
# the filter excellent, and someone who sees only the inbox would call it poor. You need both numbers
# to know what it is like to live with.

# %% [markdown]
# ## Undefined is not zero
#
# Model A calls everyone healthy. Its recall is easy: it found 0 of the 10, so its recall is 0, and
# the model that had the better accuracy is exposed at last. But what share of its alarms were real?

# %% tags=["slide"]
a = q.count(labels=labels, predictions=model_a)
q.plots.column_and_row(a, classes=["healthy", "sick"]);
# %% [markdown] tags=["same-slide"]
# Model A raised no alarms, so its precision is 0/0. A share of nothing is **undefined**: the
# question has no answer. A recall of 0 out of 10 is an answer, and a bad one.

# %% [markdown]
# In code, undefined is written `nan`, for "not a number". With plain Python numbers, `0 / 0`
# stops with an error; with tensors it gives `nan` and carries on. To make one yourself, write
# `float("nan")`.

# %%
a.precision, a.recall, torch.tensor(0) / torch.tensor(0)

# %% [markdown]
# It is tempting to tidy this away, by returning 0 or by adding a tiny number to the denominator,
# which comes to the same thing. But a precision of 0 already means something: the model raised
# alarms, and every one was false. A silent model and a model that is always wrong need different
# repairs, so keep them apart.
#
# Recall has the same gap in another place. On a day when nobody sick comes in, there is nobody to
# find, and recall is undefined.

# %% [markdown] tags=["slide"]
# ## Is this alarm real?
#
# "The test finds 80% of cases, and it has flagged you, so there is an 80% chance that you are
# sick."
#
# This sounds right, and it is wrong. It answers the patient's question with the doctor's number.

# %% [markdown]
# Recall is the chance of an alarm if you are sick. Precision is the chance that you are sick if
# there is an alarm. Turning such a sentence round changes it: nearly every cat has four legs, but
# few things with four legs are cats. How far apart the two numbers lie depends on who else is in
# the room.

# %% tags=["slide"]
q.quiz("03-predict-alarm")

# %% [markdown]
# Let's count. Model B flags 8 in 10 of the sick and 18 in 990 of the healthy. Keep those two
# rates, and change only how many of the 1,000 patients are sick, rounding to whole people.


# %%
def screen(sick):
    healthy = 1000 - sick
    hits, false_alarms = round(sick * 8 / 10), round(healthy * 18 / 990)
    return q.Counts(tp=hits, fp=false_alarms, fn=sick - hits, tn=healthy - false_alarms)


# %% tags=["slide"]
q.plots.alarms({"Town": screen(10), "Surgery": screen(100), "Hospital": screen(500)});
# %% [markdown] tags=["same-slide"]
# Recall is 0.80 in all three places. Precision is 0.31, 0.83 and 0.98, at a prevalence of 1%, 10%
# and 50%.

# %% [markdown]
# Hits come from the sick, and false alarms come from the healthy. In the town the healthy outnumber
# the sick by 99 to 1, so a small share of them is enough to swamp a large share of the sick. In the
# hospital the two groups are the same size, and the false alarms all but vanish among the hits. Put
# your own numbers into `screen` in the cell above, and run it again.
#
# Precision therefore belongs to a model *and* a population. When someone quotes one, ask how common
# the positives were in their data, and how common they are in yours.
#
# This is also why a screening programme follows an alarm with a second, better test. The alarm was
# far from useless: it took our patient's chance of being sick from 1% to 31%. It just did not take
# it to 80%.

# %% [markdown]
# ## Other names for the same things
#
# Medicine has its own words for these ratios, and it adds one more. **Specificity** is recall's
# twin for the other row: of everything that was really negative, what share was left alone? For
# model B it is 972/990 = 0.982. What remains, 18/990 = 0.018, is the **false-alarm rate**.

# %%
q.plots.confusion_matrix(b, classes=["healthy", "sick"], shade="specificity", title="Model B");
# %% [markdown]
# Specificity and precision both suffer from false alarms, so they are easily confused. But the same
# 18 false alarms are a sliver of the 990 healthy patients and most of the 26 alarms. Once again the
# denominator decides.

# %% [markdown] tags=["slide"]
# | Here | Elsewhere | A share of |
# |---|---|---|
# | precision | positive predictive value (PPV) | what was flagged |
# | recall | sensitivity, true positive rate | the real positives |
# | specificity | true negative rate | the real negatives |
# | false-alarm rate | false positive rate | the real negatives |

# %% [markdown]
# ## On real email
#
# Spambase is a collection of real emails, gathered at Hewlett-Packard in 1999 by Hopkins, Reeber,
# Forman and Suermondt. We trained a simple filter on part of it. Here is how it does on 1,260
# emails that it had not seen. The filter gives each email a score from 0 to 1, and we flag those
# above 0.5.

# %%
spam = q.datasets.spambase("validation")
on_real_email = q.count(labels=spam.labels, predictions=spam.scores > 0.5)
q.plots.column_and_row(on_real_email, classes=["good", "spam"]);
# %% [markdown]
# A precision of 0.919 and a recall of 0.904 look like a matched pair. Behind them are 40 false
# alarms and 48 misses. Are those equally bad? Spambase keeps only measurements of each email, and no
# text, so we wrote a few short emails for the course and gave them to the same filter. These are the
# ones that it got wrong.

# %%
for label, score, text in zip(*q.datasets.emails(), strict=True):
    if (score > 0.5) != label:
        kind = "miss:        " if label else "false alarm: "
        print(textwrap.fill(text, 80, initial_indent=kind, subsequent_indent=" " * len(kind)))

# %% [markdown]
# A miss is usually a moment's irritation. A false alarm can bury a warning from your bank. For spam,
# most people would give up some recall to gain some precision, and they can: by changing the 0.5
# that we picked without a thought. That is the next lesson.

# %% [markdown] tags=["slide"]
# ## Recap
#
# - Precision is hits over everything flagged: a column.
# - Recall is hits over every real positive: a row.
# - Neither uses the correct all-clears.
# - A share of nothing is undefined, not zero.
# - Recall is not the chance that an alarm is real. Precision is, and it falls as positives get rarer.

# %% [markdown] tags=["slide"]
# ## Check yourself

# %% tags=["same-slide"]
q.quiz("03-check")

# %% [markdown]
# Now try the [exercises for this lesson](../exercises/03_precision_and_recall_exercises.ipynb).
# Then go on to [4. The threshold trade-off](04_the_threshold_tradeoff.ipynb).
