# %% [markdown] tags=["slide"]
# # 7. More than two classes
#
# A garden camera names each night visitor: cat, fox or badger. With three classes, which one is the
# positive? And when a report gives a single F1 for all of them, what has it done to get there?

# %% [markdown]
# By the end you will be able to:
#
# - read any class's precision, recall and F1 from a larger matrix;
# - find the classes that a model mixes up;
# - choose an average over classes, and say what it hides.

# %%
import torch

import quiddity as q

# %% [markdown]
# ## A bigger matrix
#
# Here are 345 invented pictures from that camera. The matrix works as it always has, with a row for
# each true class and a column for each prediction. Class 0 is cat, class 1 is fox and class 2 is
# badger. So the 15 in the top row are cats that the model called foxes. `q.ConfusionMatrix` is to
# such a table what `q.Counts` is to four counts.

# %% tags=["slide"]
table = torch.tensor([[120, 15, 5], [10, 85, 8], [3, 7, 92]])
garden = q.ConfusionMatrix(table, classes=["cat", "fox", "badger"])
q.plots.confusion_matrix(garden);

# %% [markdown]
# Right answers still lie on the diagonal, and accuracy is still the diagonal's share: 297/345 =
# 0.861. It needs no positive class, so it carries over unchanged.

# %%
table.diagonal().sum() / table.sum()

# %% [markdown] tags=["slide"]
# ## One class against the rest
#
# Precision and recall do need a positive class. So give each class a turn. Ask "is it a fox?", and
# let every other animal be a negative. This is called **one against the rest**, and it folds the
# big matrix into the four counts that you know.

# %% tags=["slide"]
q.quiz("07-predict-fold")

# %% [markdown]
# Choose fox, and follow each of the nine cells to its place among the four. Then give the other two
# classes their turn, and watch what becomes of the 15 cats that were called foxes.

# %% tags=["slide"]
q.explorers.many_classes()

# %% [markdown]
# The fox's hits are the one cell where its row and column cross. The rest of its row are misses,
# and the rest of its column are false alarms. Everything else is a correct all-clear, even a cat
# called a badger: the question was "is it a fox?", and the model rightly said no.

# %%
garden.per_class["fox"]

# %% [markdown]
# The 15 cats called foxes are false alarms for fox, and misses for cat. Every error is counted
# twice in this way, once by the class that lost a picture and once by the class that gained it.
#
# You need not fold the matrix three times. A class's precision is its diagonal cell over its
# column's total, and its recall is the same cell over its row's total. In PyTorch, `dim` names the
# direction that a sum uses up: `dim=0` adds the rows together and leaves a total for each column.

# %%
hits = table.diagonal()
print("precision", hits / table.sum(dim=0))
print("recall   ", hits / table.sum(dim=1))

# %% tags=["slide"]
q.plots.class_report(garden);

# %% [markdown]
# Precision is 0.902, 0.794 and 0.876; recall is 0.857, 0.825 and 0.902; F1 is 0.879, 0.810 and
# 0.889. The fox is the weak class on all three.
#
# ## Where the errors go
#
# The scores say which class is in trouble. Only the cells off the diagonal say with what. Of the 48
# errors, 25 lie between cat and fox, so more pictures of those two would be a good place to start.

# %%
garden.most_confused()

# %% [markdown]
# Equal scores can hide different failures. Cat and badger have nearly the same F1, yet cat's errors
# are mostly misses (20 of 33) and badger's are mostly false alarms (13 of 23). Precision and recall
# would show you that, but they have a blind spot too. This second model has the same diagonal and
# the same totals as ours, so every one of its scores is identical.

# %% tags=["slide"]
twin = q.ConfusionMatrix([[120, 20, 0], [5, 85, 13], [8, 2, 92]], classes=garden.classes)
q.plots.confusion_matrices({"Our model": garden, "Same scores, other errors": twin});

# %% [markdown]
# Suppose that the camera opens the cat flap when it sees a cat. Our model lets in 10 foxes and 3
# badgers. The second lets in 5 foxes and 8 badgers. No score in this lesson can tell the two apart,
# but you would.

# %% [markdown] tags=["slide"]
# ## Three ways to average
#
# - The **macro** average is the plain mean of the classes' scores: one vote for each class.
# - The **weighted** average weighs each class's score by its number of true rows.
# - The **micro** average adds up the classes' counts, then scores the total: one vote for each row.

# %% [markdown]
# Each turns a score for every class into one number, and works for precision, recall or F1. The
# garden's macro F1 is the mean of its three F1 scores, 0.859.

# %%
garden.macro.f1, garden.weighted.f1, garden.micro.f1

# %% [markdown]
# The micro F1 is 0.861, which you have seen before. Add up the three classes' counts and you get
# 297 hits, 48 false alarms and 48 misses, because each error is one of each. So micro precision,
# micro recall and micro F1 all equal the accuracy. That holds whenever each row has exactly one
# true class and one prediction, and all the classes are counted.
#
# Here the three averages nearly agree, since the classes are alike in size and in score. Real data
# is seldom so even.

# %% [markdown]
# ## Real data: the parts of a page
#
# Before a scanned page can be read, each block on it must be sorted: text, a picture, a line. These
# blocks were collected by Donato Malerba at the University of Bari (UCI Machine Learning
# Repository, CC BY 4.0). The predictions come from a simple model, run on 1,614
# blocks that it was not trained on.

# %% tags=["slide"]
labels, predictions, names = q.datasets.page_blocks("test")
counted = q.confusion_matrix(labels=labels, predictions=predictions)
blocks = q.ConfusionMatrix(counted.matrix, classes=names)
q.plots.class_report(blocks);

# %%
blocks.macro.f1, blocks.weighted.f1, blocks.micro.f1

# %% [markdown]
# One model, and its F1 is 0.977 (micro) or 0.829 (macro). Text makes up 91% of the blocks, so the
# micro average is mostly a report on text. So is the weighted average, at 0.977 too. The macro
# average gives graphics, with an F1 of 0.556, as much say as text.
#
# Use micro if every block matters equally, and macro if every class does. Either way, say which. If
# one class matters in its own right, no average will do: read that class's own scores. To fold this
# matrix, or one of your own, run `q.explorers.many_classes(blocks)` in a new cell.
#
# Giving a rare class a full vote has a price. There are only 8 graphics, and finding one more of
# them would lift macro F1 from 0.829 to 0.844. Lesson 9 is about how far to trust such numbers.

# %% [markdown]
# ## A class with no score
#
# Back in the garden, the model learns a fourth class, hedgehog. On a short test no hedgehog comes,
# and none is reported. Two badgers come, and both are called foxes.

# %%
short_test = q.confusion_matrix(
    labels=["cat", "cat", "cat", "fox", "fox", "badger", "badger"],
    predictions=["cat", "cat", "cat", "fox", "fox", "fox", "fox"],
    classes=["cat", "fox", "badger", "hedgehog"],
)
short_test

# %% [markdown]
# These are lesson 5's two cases, side by side. The badger's F1 is 0: the model was tested and
# failed, and that 0 belongs in the mean. The hedgehog's F1 is undefined: it was never tested, so we
# leave it out, and say so. Macro F1 is then 0.556, the mean of three scores. Counting the hedgehog
# as 0 would give 0.417, and blame the model for an animal that stayed away. In PyTorch, `.nanmean()`
# takes a mean that leaves out each `nan`.

# %% [markdown] tags=["slide"]
# ## Two things called macro F1
#
# We work out F1 for each of the $K$ classes, then average. Some papers average first, to get macro
# precision $\bar P$ and macro recall $\bar R$, and give the F1 of those the same name.
#
# $$\frac{1}{K}\sum_{k} \frac{2 P_k R_k}{P_k + R_k} \qquad \text{or} \qquad \frac{2 \bar P \bar R}{\bar P + \bar R}$$

# %% [markdown]
# For the garden it hardly matters: 0.859 or 0.860. But take 50 cats and 50 foxes, and a model that
# says "cat" nearly every time. Its cats have high recall and poor precision, and its foxes the
# reverse.

# %%
lopsided = q.ConfusionMatrix([[50, 0], [45, 5]], classes=["cat", "fox"])
precision, recall = lopsided.macro.precision, lopsided.macro.recall
lopsided.macro.f1, 2 * precision * recall / (precision + recall)

# %% [markdown]
# The mean of the F1 scores is 0.436. The F1 of the means is 0.639, because the fox's precision has
# been allowed to make up for the cat's, and the cat's recall for the fox's. That is the kind of
# hiding that F1 was meant to stop.
#
# This course, scikit-learn and torchmetrics all use the first. Before you compare your macro F1 with
# a published one, find out which was meant: the two can even put models in a different order.

# %% [markdown] tags=["slide"]
# ## Recap
#
# - Each class takes a turn as the positive: its row holds its misses, its column its false alarms.
# - The cells show failures that the scores hide.
# - Macro gives each class a vote. Micro gives each row one, and equals accuracy.
# - For macro F1, score each class, then average the defined scores.

# %% [markdown] tags=["slide"]
# ## Check yourself

# %% tags=["same-slide"]
q.quiz("07-check")

# %% [markdown]
# Now try the [exercises for this lesson](../exercises/07_more_than_two_classes_exercises.ipynb).
# Then go on to [8. Choosing a threshold](08_choosing_a_threshold.ipynb).
