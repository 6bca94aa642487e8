# %% [markdown] tags=["slide"]
# # 6. Metrics in PyTorch
#
# *"My training loop prints an F1 and never crashes. How do I know that the number is right?"*
#
# By the end you will be able to:
#
# - build an evaluator from a few tensor operations;
# - score a real model, batch by batch;
# - spot the bugs that give a believable number and no error.

# %%
import torch

import quiddity as q

# %% [markdown]
# ## Counting with bincount
#
# Every metric so far has come from four counts, so an evaluator has two jobs: count, then divide.
# Start with eight rows, few enough to check by eye.

# %%
labels = torch.tensor([0, 0, 1, 0, 1, 0, 1, 0])
predictions = torch.tensor([0, 1, 1, 0, 0, 0, 1, 0])

# %% [markdown]
# Number the cells of the matrix as you would read them: TN is 0, FP is 1, FN is 2 and TP is 3. A
# label of 1 skips the top row, which is two cells. A prediction of 1 moves one cell to the right. So
# a little arithmetic gives each row the code of its cell.

# %%
codes = 2 * labels + predictions
codes

# %% [markdown] tags=["slide"]
# `torch.bincount` counts how often 0 appears, then how often 1 appears, and so on. Given the codes,
# it finds all four counts in one pass.

# %% tags=["same-slide"]
q.plots.pair_codes(labels=labels, predictions=predictions);

# %% [markdown]
# There is a catch. `bincount` stops at the largest code that it meets. Our first two rows hold no
# miss and no hit, so they give only two counts. `minlength` asks for the missing zeros.

# %%
torch.bincount(codes[:2]), torch.bincount(codes[:2], minlength=4)

# %% [markdown] tags=["slide"]
# Encode, count, and fold the four counts into two rows with `reshape`. In general the code is
#
# $$\text{label} \times \text{number of classes} + \text{prediction}$$


# %% tags=["same-slide", "show-code"]
def two_by_two(predictions, labels):
    codes = 2 * labels.long() + predictions.long()
    return torch.bincount(codes, minlength=4).reshape(2, 2)


two_by_two(predictions, labels)

# %% [markdown]
# `.long()` turns `True` and `False`, or floats, into the whole numbers that `bincount` needs.
#
# ## From counts to metrics
#
# Now divide. Here are the formulas just as a textbook gives them, tried on lesson 1's patients and
# on model A, which calls everyone healthy.


# %%
def textbook_metrics(matrix):
    (_, fp), (fn, tp) = matrix
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    return precision, recall, 2 * precision * recall / (precision + recall)


patients = q.datasets.screening()
textbook_metrics(two_by_two(patients.model_a, patients.labels))

# %% [markdown]
# Python's own `0 / 0` stops with an error. A tensor's gives `nan` and carries on, and any arithmetic
# that touches `nan` gives `nan` too.
#
# The first `nan` is the truth: A flagged nobody, so its precision is undefined. The second has only
# spread from the first. A missed all 10 sick patients, and has earned an F1 of 0. To mend it, take
# every metric straight from the counts.


# %%
def metrics(matrix):
    (_, fp), (fn, tp) = matrix
    return tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)


metrics(two_by_two(patients.model_a, patients.labels))

# %% [markdown]
# ## From scores to a table
#
# Most PyTorch models are **networks**: chains of simple steps, called layers. The last layer usually
# gives a **logit**: a score that can be any number, above 0 when the model leans towards the
# positive class. The **sigmoid** squeezes logits into the range 0 to 1 and keeps their order.
#
# Let us simulate 1,000 rows, with the positives' logits lifted by 2.5. `rand` draws numbers evenly
# from 0 to 1, `randn` draws them clustered round 0, and `manual_seed` makes the draws repeatable.

# %%
torch.manual_seed(0)
labels = (torch.rand(1000) < 0.1).long()
logits = torch.randn(1000) + 2.5 * labels - 1
scores = torch.sigmoid(logits)

# %% [markdown]
# This draw has 100 positives. A comparison turns the scores into predictions, and our two functions
# do the rest.

# %%
for threshold in (0.2, 0.5, 0.8):
    matrix = two_by_two(scores > threshold, labels)
    print(threshold, matrix.tolist(), *(f"{value:.3f}" for value in metrics(matrix)))

# %% [markdown]
# The same results, with their names:
#
# | threshold | TP | FP | FN | precision | recall | F1 |
# |---|---|---|---|---|---|---|
# | 0.2 | 99 | 599 | 1 | 0.142 | 0.990 | 0.248 |
# | 0.5 | 94 | 152 | 6 | 0.382 | 0.940 | 0.543 |
# | 0.8 | 55 | 6 | 45 | 0.902 | 0.550 | 0.683 |

# %% [markdown]
# Of these three, F1 picks 0.8. (Its best anywhere is 0.755, near 0.7.) Yet 0.8 misses 45 positives
# where 0.5 misses 6. If a miss costs as much as five false alarms, the bill is 231 at 0.8 and only
# 182 at 0.5. The evaluator reports; the choice is still yours.
#
# Nor should you read these scores as chances. Of the rows that score above 0.5, well under half are
# positive. Lesson 8 returns to both points.
#
# ## A real loop
#
# Spambase describes real emails by 57 numbers each, such as how often the word "free" appears.
# Hopkins, Reeber, Forman and Suermondt collected it at Hewlett-Packard in 1999 (UCI Machine Learning
# Repository, CC BY 4.0). To **train** a model is to adjust it until it fits some labelled rows. We
# train on 1,680 emails, and judge on 1,260 others that training never sees. A tensor's **shape** is
# its size in each direction: here, a row for each email and a column for each number.

# %%
train = q.datasets.features("spambase", "train")
validation = q.datasets.features("spambase", "validation")
train.inputs.shape, validation.inputs.shape

# %% [markdown]
# A model takes its rows a few at a time, and each handful is a **batch**. A `DataLoader` deals them
# out. Some inputs run into the thousands, so `log1p`, the logarithm of one more than each, brings
# them down to a size that trains well.

# %%
from torch.utils.data import DataLoader, TensorDataset


def batches_of(split, size, shuffle=False):
    rows = TensorDataset(split.inputs.log1p(), split.labels)
    return DataLoader(rows, batch_size=size, shuffle=shuffle)


# %% [markdown] tags=["slide"]
# The evaluator starts from an empty matrix, adds each batch's counts to it, and divides nothing.


# %% tags=["same-slide", "show-code"]
@torch.no_grad()
def evaluate(model, batches):
    model.eval()
    matrix = torch.zeros(2, 2, dtype=torch.int64)
    for inputs, labels in batches:
        logits = model(inputs).squeeze(1)
        matrix += two_by_two(logits > 0, labels)
    return matrix


# %% [markdown]
# The model returns its logits as a column, and `squeeze(1)` lays them flat, like the labels. A logit
# above 0 is a flag. The `no_grad` line skips the bookkeeping that only training needs. `eval`
# switches off layers such as dropout, which silences parts of the network at random and would
# change the counts on every run.
#
# Now a small network. You need not follow its training to judge it: the **loss** measures how wrong
# the logits are, and each step nudges the model to make the loss smaller.

# %%
from torch import nn

torch.manual_seed(0)
model = nn.Sequential(nn.Linear(57, 32), nn.ReLU(), nn.Dropout(0.2), nn.Linear(32, 1))
optimiser = torch.optim.Adam(model.parameters(), lr=0.005)
loss = nn.BCEWithLogitsLoss()

# %% [markdown]
# One pass through the training rows is an **epoch**. After each, we evaluate. This really trains, so
# your figures may differ a little from anyone else's.

# %%
for epoch in range(1, 7):
    model.train()
    for inputs, targets in batches_of(train, 64, shuffle=True):
        optimiser.zero_grad()
        loss(model(inputs).squeeze(1), targets.float()).backward()
        optimiser.step()
    precision, recall, f1 = metrics(evaluate(model, batches_of(validation, 256)))
    print(f"epoch {epoch}: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}")

# %% [markdown]
# ## Add counts, never scores
#
# Why carry a matrix through the loop, when we could average each batch's F1? Because counts do not
# care how the rows were dealt. Batches of 7 and batches of 500 give the same table.

# %%
evaluate(model, batches_of(validation, 7)), evaluate(model, batches_of(validation, 500))

# %% [markdown]
# Ratios do care. Suppose one batch raises a single alarm, which is false, and the next raises nine,
# all real. Their precisions are 0 and 1, with a mean of 0.5. But 9 of the 10 alarms were real. The
# mean gave one alarm as much say as the other nine together.
#
# Rare positives make it worse. Here are a model's stored scores for 770 real thyroid patients, 41 of
# them sick, which `split` cuts into batches of 16.

# %%
thyroid = q.datasets.thyroid("validation")
pairs = zip(thyroid.labels.split(16), thyroid.scores.split(16), strict=True)
per_batch = [q.count(labels=y, scores=s, threshold=0.5) for y, s in pairs]

# %% [markdown] tags=["slide"]
# The mean of the batches' scores is not the score of the whole.

# %% tags=["same-slide"]
q.plots.batch_scores(per_batch);

# %% [markdown]
# The model's F1 is 0.642. Of the 49 batches, 17 hold no sick patient and no alarm, and so have no
# F1. The rest average 0.524. Count the undefined ones as zero, as many libraries would, and it
# drops to 0.342. The course's `Counts` can be added, so `sum(per_batch).f1` gives the true figure.
#
# ## Three silent bugs
#
# Each of these runs without complaint. We will try them on the stored scores of a simpler Spambase
# model, turned back into logits, so that your numbers match the text.

# %%
labels, scores = q.datasets.spambase("validation")
logits = scores.logit()

# %% [markdown]
# ### Logits cut at 0.5
#
# Habit says `> 0.5`. Our evaluator said `logits > 0`. Does it matter?

# %% tags=["slide"]
q.quiz("06-predict-logits")

# %% [markdown]
# The axis below is in logits. Move the threshold from 0 to just past 0.5, and watch the two errors.

# %% tags=["slide"]
q.explore(labels=labels, scores=logits, threshold=0)

# %% [markdown]
# At exactly 0.5, misses rise from 48 to 66 and false alarms fall from 40 to 26. Nothing looks broken,
# which is the danger: you have a stricter filter than the one that you meant to measure.

# %% [markdown] tags=["slide"]
# A score of 0.5 is a logit of 0. Cutting logits at 0.5 is cutting scores at 0.62.

# %% tags=["same-slide"]
q.plots.logit_scale();

# %% [markdown]
# ### A column compared with a row
#
# A model with one output returns a column, of shape (N, 1). Labels usually have shape (N,). Given
# the two, PyTorch stretches both to (N, N), which is called **broadcasting**. Here is accuracy
# without and with `squeeze(1)`, which drops the spare dimension. `reshape(-1, 1)` makes the
# column, where -1 means "as many rows as it takes", and `.float().mean()` is a mask's share of `True`.

# %%
column = (logits > 0).reshape(-1, 1)
(column == labels).float().mean(), (column.squeeze(1) == labels).float().mean()

# %% [markdown]
# A filter that is right 93.0% of the time appears to manage 52.2%. You might spend a week improving
# the model, and the number would hardly move.

# %% [markdown] tags=["slide"]
# Broadcasting compares every prediction with every label. Only the diagonal was meant.

# %% tags=["same-slide"]
q.plots.broadcast_pairs(labels=[0, 0, 1, 0, 1, 1], predictions=[0, 0, 1, 0, 1, 0]);

# %% [markdown]
# ### A count that wraps round
#
# Labels and image masks are often stored as `uint8`, a type that holds 0 to 255 and then starts again
# from 0. Multiplying labels by predictions and adding up, which is what `@` does, ought to count
# the hits.

# %%
is_spam, is_flagged = labels.to(torch.uint8), (logits > 0).to(torch.uint8)
is_spam @ is_flagged, is_spam.long() @ is_flagged.long()

# %% [markdown]
# The 454 hits have come out as 198, which is 256 too few. A test on a handful of rows would never
# show it. Call `.long()` before any arithmetic on labels.

# %% [markdown] tags=["slide"]
# ## When a number looks wrong
#
# Print the matrix before you touch the model, and ask:
#
# 1. Do the cells add up to the number of rows?
# 2. Does each row add up to the size of its true class? If the columns do, the axes are exchanged.
# 3. Is the bottom row the class that you are looking for?

# %% [markdown]
# `sum(dim=1)` gives a total for each row of the matrix, to set beside the size of each class.

# %%
matrix = two_by_two(logits > 0, labels)
matrix, matrix.sum(dim=1), labels.bincount()

# %% [markdown]
# Then get a second opinion. `q.count` checks its inputs, and reads a column as it reads a row.

# %%
q.count(labels=labels, predictions=column)

# %% [markdown]
# ## Other libraries
#
# At work you will probably use scikit-learn or torchmetrics. They share our matrix layout, but each
# makes choices of its own, and a number that differs from yours can often be traced to one of these.
#
# | | This course | scikit-learn | torchmetrics |
# |---|---|---|---|
# | Order of arguments | by name only | truth first | prediction first |
# | A score equal to the threshold, in one count | not flagged | takes no threshold | not flagged |
# | A score equal to the threshold, on a curve | not flagged | flagged | flagged |
# | Precision when nothing is flagged | `nan` | 0, with a warning | 0, silently |
# | Logits with a threshold | used as given | takes no threshold | sigmoid, if any in the batch is outside 0 to 1 |
# | Matrix when only one class appears | 2 × 2 | 1 × 1, with a warning | 2 × 2 |
#
# The first row bites hardest. Exchange the two arguments and nothing complains, but precision and
# recall change places. Passing them by name is safe in all three.

# %% [markdown] tags=["slide"]
# ## Recap
#
# - Encode each pair, `bincount` with `minlength`, reshape.
# - Take every metric from the counts, so that `nan` cannot spread.
# - Add counts over batches. Divide once, at the end.
# - Cut logits at 0 for a score of 0.5, match the shapes, and count in `int64`.
# - When in doubt, print the matrix.

# %% [markdown] tags=["slide"]
# ## Check yourself

# %% tags=["same-slide"]
q.quiz("06-check")

# %% [markdown]
# Now try the [exercises](../exercises/06_metrics_in_pytorch_exercises.ipynb). Then go on to
# [lesson 7: More than two classes](07_more_than_two_classes.ipynb).
