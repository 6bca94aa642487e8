# %% [markdown] tags=["slide"]
# # 0. Start here
#
# A **classifier** is a program that sorts things into classes: spam or not, sick or healthy.
# Someone hands you one and says that it is right 99 times in 100. Should you trust it?
#
# This course teaches you how to find out.

# %% [markdown]
# Welcome. You need a little Python and nothing else. After this short page you will be able to:
#
# - run and change the cells of a notebook;
# - count things with PyTorch;
# - have an answer checked, and get help when you are stuck.

# %% [markdown] tags=["slide"]
# ## Run a cell
#
# This page is a **notebook**: a column of **cells**, some of text and some of code. Click on the
# code below and press <kbd>Shift</kbd> + <kbd>Enter</kbd>. It loads PyTorch, a library for working
# with many numbers at once, and the course's own tools. That takes a few seconds.

# %% tags=["same-slide", "show-code"]
import torch

import quiddity as q

# %% [markdown]
# Beside the cell, `[*]` means that it is running, and a number that it has finished. A cell shows
# the value of its last line. Run this one, then change a number and run it again.

# %%
99 / 100

# %% [markdown]
# Run every cell, in order, even where a result is already showing: each may use names from those
# above it. A `NameError` usually means that one was skipped. If things get tangled, open the
# *Kernel* menu (the **kernel** is the Python that runs your cells) and choose *Restart Kernel and
# Run All Cells*.
#
# The notebooks in your work folder are your own copies. Edit them as you like: an update to the
# course never overwrites your changes. <kbd>Ctrl</kbd> + <kbd>S</kbd> saves, or <kbd>Cmd</kbd> +
# <kbd>S</kbd> on a Mac.

# %% [markdown] tags=["slide"]
# ## Enough PyTorch to begin
#
# A **tensor** is PyTorch's list of numbers. Here are ten invented emails. The **labels** hold the
# truth about each, 1 for spam and 0 for not. The second tensor holds the number of links in each.

# %% tags=["same-slide", "show-code"]
labels = torch.tensor([0, 1, 0, 0, 1, 0, 1, 0, 1, 1])
links = torch.tensor([0, 5, 1, 4, 2, 0, 7, 3, 0, 6])

# %% [markdown] tags=["slide"]
# Compare a tensor with `==` and every entry is compared, with no loop. The result is a **mask**:
# one `True` or `False` for each email.

# %% tags=["same-slide", "show-code"]
is_spam = labels == 1
is_spam

# %% [markdown] tags=["slide"]
# `>` works in the same way, and is enough to build your first classifier. It **flags** an email,
# picking it out as spam, if it has more than three links.

# %% tags=["same-slide", "show-code"]
flagged = links > 3
flagged

# %% [markdown] tags=["slide"]
# `&` means *and*, entry by entry. `.sum()` counts each `True`, and `.item()` turns the result into
# an ordinary Python number. How many emails are spam and were flagged?

# %% tags=["same-slide", "show-code"]
(is_spam & flagged).sum().item()

# %% [markdown] tags=["slide"]
# `~` means *not*: it turns a mask over. How many emails are not spam and were not flagged?

# %% tags=["same-slide", "show-code"]
(~is_spam & ~flagged).sum().item()

# %% [markdown]
# Python's own `and` and `not` do not work on masks. And when you join two comparisons, put
# brackets round each, as in `(labels == 1) & (links > 3)`, or Python will do the `&` first.
#
# Keep `~` for masks. On a tensor of numbers it raises no error, but turns 0 into -1 and 1 into -2.
# Make the mask first: `~(labels == 1)`, or simply `labels == 0`.

# %% [markdown] tags=["slide"]
# ## Check, hint and solution
#
# Here is a warm-up, which carries no points. What share of all ten emails are spam that was not
# flagged? A **share** is a part divided by the whole, so it lies between 0 and 1. Replace the
# `...` with a number or with code, then run both cells before you read on.

# %% tags=["same-slide", "show-code"]
warm_up = ...

# %% tags=["same-slide", "show-code", "shows-a-mistake"]
q.check("warm-up", warm_up)

# %% [markdown] tags=["slide"]
# Wrong answers are useful here. When the check recognises the thinking behind one, it tells you,
# and names the lesson that explains it. This is what it says to someone who counted all the spam.

# %% tags=["same-slide", "show-code", "shows-a-mistake"]
q.check("warm-up", is_spam.sum() / len(labels))

# %% [markdown]
# If you are stuck, ask for a hint. Each run of the cell gives one more. In any other exercise, add
# a cell with the <kbd>+</kbd> button in the toolbar, and ask with the name that its check uses.

# %%
q.hint("warm-up")

# %% [markdown]
# Every exercise also has a worked solution. Read it even when you were right, because it shows the
# usual wrong turn as well.

# %%
q.solution("warm-up")

# %% [markdown]
# ## The map
#
# Each lesson answers one question, and has a notebook of exercises to go with it. Lessons 1 to 5
# are the core. Lessons 6 to 10 take you from the formulas to a decision about real data.
#
# | Lesson | Its question |
# |:--|:--|
# | [1. When accuracy fails](01_when_accuracy_fails.ipynb) | Can a classifier be nearly always right, and useless? |
# | [2. The four counts](02_the_four_counts.ipynb) | In which ways is it right, and in which wrong? |
# | [3. Precision and recall](03_precision_and_recall.ipynb) | Are its alarms real, and how much does it find? |
# | [4. The threshold trade-off](04_the_threshold_tradeoff.ipynb) | What do I give up to find more? |
# | [5. F1 and F-beta](05_f1_and_f_beta.ipynb) | Can one number sum it up? |
# | [6. Metrics in PyTorch](06_metrics_in_pytorch.ipynb) | How do I measure all this in my own code? |
# | [7. More than two classes](07_more_than_two_classes.ipynb) | What changes with three classes, or thirty? |
# | [8. Choosing a threshold](08_choosing_a_threshold.ipynb) | Where should I draw the line? |
# | [9. How sure are you?](09_how_sure_are_you.ipynb) | Would other data have told another story? |
# | [10. Capstone](10_capstone.ipynb) | What do I recommend, and can I defend it? |

# %% [markdown] tags=["slide"]
# ## Recap
#
# - <kbd>Shift</kbd> + <kbd>Enter</kbd> runs a cell. Work from the top down.
# - `==` and `>` make masks, `&` joins them, `~` turns them over and `.sum()` counts.
# - `q.check` judges an answer, `q.hint` nudges and `q.solution` explains.

# %% [markdown] tags=["slide"]
# ## Check yourself
#
# Run the cell, then choose an answer to each question.

# %% tags=["same-slide"]
q.quiz("00-check")

# %% [markdown]
# Next: [1. When accuracy fails](01_when_accuracy_fails.ipynb).
