# %% [markdown] tags=["slide"]
# # 2. The four counts
#
# Accuracy says how often a model is right. Anyone who has to rely on that model will want to know
# more: when it is wrong, how is it wrong?
#
# The full answer is four numbers, and nearly everything else in this course is made from them.

# %% [markdown]
# After this lesson you will be able to:
#
# - name any decision of a classifier as one of four outcomes, and count them in PyTorch;
# - read a table of those counts, however its author laid it out;
# - say what changes when you look for the other class.
#
# We stay with lesson 1's invented clinic: 1,000 patients, 10 of them sick, and two models.

# %%
import torch

import quiddity as q

labels, model_a, model_b = q.datasets.screening()

# %% [markdown] tags=["slide"]
# ## The positive class is a choice
#
# The **positive class** is the one that you are looking for. The other is the **negative class**.
#
# Positive does not mean good, or bad. It is the disease in a clinic, the spam in an inbox and the
# gold in a river.

# %% [markdown]
# The data cannot make this choice for you. People usually pick the rarer class, the one that calls
# for action, and label it 1. Whichever you pick, say so in your report, because every name below
# depends on it. Here, sick is positive, and we begin with Model B.

# %%
is_sick = labels == 1
flagged = model_b == 1

# %% [markdown]
# ## Naming the four counts
#
# A patient is either sick or healthy, and is either flagged or not. That makes four outcomes, and
# every patient has exactly one. You know the two errors already. A sick patient who is flagged is
# a **hit**, and a healthy one who is sent home is a **correct all-clear**.

# %% [markdown] tags=["slide"]
# | The patient is | The model says | In plain words | Its formal name |
# |:--|:--|:--|:--|
# | sick | sick | hit | **true positive**, TP |
# | healthy | sick | false alarm | **false positive**, FP |
# | sick | healthy | miss | **false negative**, FN |
# | healthy | healthy | correct all-clear | **true negative**, TN |

# %% [markdown] tags=["slide"]
# Read each name backwards. The second word is what the model said. The first is whether it was
# right.
#
# A false negative: the model said "negative", and that was false. So the patient is sick.

# %% [markdown]
# That last step is where people trip. A false negative is really a positive, and a false positive
# is really a negative. When in doubt, go back to "miss" and "false alarm", which are hard to
# confuse.
#
# In code, each count is one condition on the prediction and one on the truth. The two that begin
# with `flagged` are the two whose names end in "positive".

# %%
tp = (flagged & is_sick).sum().item()
fp = (flagged & ~is_sick).sum().item()
tp, fp

# %% [markdown]
# Model B has 8 hits and 18 false alarms. Everyone else was sent home, so the other two counts begin
# with `~flagged`.

# %%
fn = (~flagged & is_sick).sum().item()
tn = (~flagged & ~is_sick).sum().item()
fn, tn

# %% [markdown]
# That is 2 misses and 972 correct all-clears. Nobody is counted twice and nobody is left out, so
# the four must add up to the number of patients. It is a cheap test, and it catches a forgotten
# condition at once.

# %%
tp + fp + fn + tn == len(labels)

# %% [markdown]
# From now on `q.count` can do the counting. It makes you write `labels=` and `predictions=`, for a
# reason that you will see shortly.

# %%
a = q.count(labels=labels, predictions=model_a)
b = q.count(labels=labels, predictions=model_b)
b.tp, b.fp, b.fn, b.tn

# %% [markdown] tags=["slide"]
# ## The confusion matrix
#
# Put the truth in rows and the prediction in columns, and the four counts form a **confusion
# matrix**.

# %% tags=["same-slide"]
q.plots.confusion_matrices({"Model A": a, "Model B": b}, classes=["healthy", "sick"]);

# %% [markdown]
# Read along a row to see what became of one class. The bottom row holds the 10 sick patients under
# both models, because no model can change the truth. All that a model does is move people sideways.
#
# Read down a column to see who was given one answer. Model B's right-hand column holds the 26
# patients that it flagged. Model A's is empty: the failure that accuracy hid is now plain to see.
#
# As a tensor, the matrix is a list of rows. The negative class comes first, so that
# `matrix[truth, prediction]` picks out a cell by its two classes, each 0 or 1.

# %%
b.matrix

# %% [markdown] tags=["slide"]
# Truth and prediction agree on the **diagonal**, from top left to bottom right. Accuracy is the
# diagonal's share of the whole:
#
# $$\text{accuracy} = \frac{TP + TN}{TP + FP + FN + TN}$$

# %% tags=["same-slide"]
q.plots.confusion_matrix(b, classes=["healthy", "sick"], shade="accuracy");

# %% [markdown]
# The outlined cells make the bottom of the fraction, and the dark ones make its top as well.
#
# Now you can see how accuracy loses information. It adds 8 hits to 972 correct all-clears, and the
# hits vanish in the sum. You can always get accuracy from the four counts, but not the four counts
# from accuracy.

# %% [markdown] tags=["slide"]
# ## Read the labels first
#
# The rows may hold the truth or the prediction. Either class may come first. So there are four
# layouts, and all are in use. Only the labels on the two axes say which you have.

# %% tags=["same-slide"]
q.plots.four_layouts(b, classes=["healthy", "sick"]);

# %% [markdown]
# All four show the same model. This course always uses the top-left layout, `[[TN, FP], [FN, TP]]`,
# as the scikit-learn library does. In medicine you will often meet the bottom-right one.
#
# Suppose that a colleague sends you Model B's counts as `[[TP, FN], [FP, TN]]`, with no headings,
# and you read them our way. You want the share of alarms that are real, which lesson 3 will call
# precision: the hits, divided by everyone flagged. Below, `.tolist()` turns the tensor into
# ordinary Python lists, so that we can give each cell a name.

# %%
theirs = torch.tensor([[8, 2], [18, 972]])
(tn, fp), (fn, tp) = theirs.tolist()  # our order, but not theirs
tp / (tp + fp)

# %% [markdown]
# You would report that 0.998 of the alarms are real. The true share is 8 of 26, or 0.308. Python
# raised no error, and accuracy comes out at 0.98 either way, so that would not warn you.
#
# The same kind of slip happens in code. Hand over the labels as predictions and the predictions as
# labels, and the matrix is **transposed**: its rows become its columns.

# %%
q.count(labels=model_b, predictions=labels).matrix  # the wrong way round

# %% [markdown]
# The diagonal is untouched, but FP and FN have changed places. Model B now seems to miss 18
# patients and raise 2 false alarms. Libraries disagree about which argument comes first, and that
# is why `q.count` asks for names.
#
# When a matrix has no headings, use a total that you know. We know that 10 patients are sick, so
# the row or column that adds up to 10 must be theirs.

# %% [markdown] tags=["slide"]
# ## Looking for the other class
#
# Suppose that a blood bank uses Model B to find healthy donors. For the blood bank, healthy is
# positive. Say what you expect before you try it.

# %% tags=["same-slide"]
q.quiz("02-predict-positive-class")

# %% [markdown]
# Switch the positive class below, and watch the cell that holds 18. Then try the two layout
# switches: can you make your colleague's `[[8, 2], [18, 972]]`? You can type in other counts, too.
#
# You can also light up the cells that a **metric** uses. A metric is any one number that sums up a
# model, as accuracy does. The other three here are a first look at lesson 3: choose one to see the
# question that it answers.

# %% tags=["slide"]
q.explorers.matrix()

# %% [markdown]
# A layout switch moves the cells, and each takes its name with it. No metric changes.
#
# Changing the positive class moves nothing, but changes every name. The 18 healthy people whom the
# model called sick were the clinic's false alarms. To the blood bank they are good donors turned
# away: misses. So the counts called FP and FN are exchanged, and so are TP and TN.

# %%
donors = q.count(labels=labels, predictions=model_b, positive=0)
donors.tp, donors.fp, donors.fn, donors.tn

# %% [markdown]
# No prediction has changed, and accuracy is still 0.98. But the share of positives that the model
# finds has gone from 8 of 10 to 972 of 990, because it now answers another question.
#
# | If you | TP and TN | FP and FN | Accuracy |
# |:--|:--|:--|:--|
# | pass labels and predictions the wrong way round | stay | are exchanged | stays |
# | change the positive class | are exchanged | are exchanged | stays |
#
# Accuracy notices neither. When a result surprises you, print the matrix, and check its layout and
# its positive class before you blame the model.

# %% [markdown] tags=["slide"]
# ## Recap
#
# - The positive class is the one that you are looking for.
# - TP, FP, FN, TN: the second word is the prediction, and the first says whether it was right.
# - Our matrix is `[[TN, FP], [FN, TP]]`, with the truth in rows. Others differ, so read the labels.
# - Accuracy is the diagonal's share.

# %% [markdown] tags=["slide"]
# ## Check yourself

# %% tags=["same-slide"]
q.quiz("02-check")

# %% [markdown]
# Now try [the exercises](../exercises/02_the_four_counts_exercises.ipynb). Then go on to
# [3. Precision and recall](03_precision_and_recall.ipynb), which turns a column and a row of the
# matrix into the two numbers that you will use most.
