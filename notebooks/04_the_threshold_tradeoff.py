# %% [markdown] tags=["slide"]
# # 4. The threshold trade-off
#
# "Your model sent two sick people home," says the doctor. "Can't you make it miss fewer?"
#
# You can, this afternoon, without training anything. But somebody else will pay for it.

# %% [markdown]
# By the end of this lesson you will be able to:
#
# - turn a model's scores into decisions, and predict what moving the threshold will do;
# - read a precision-recall curve, and tell a better model from a different threshold;
# - say which way to move the threshold for a job.

# %%
import quiddity as q

# %% [markdown]
# ## From scores to decisions
#
# Models A and B said only "sick" or "healthy". Most models say something richer: a
# **score**, which is higher the more a patient looks like a positive. Here are ten invented
# patients, four of them sick, in order of score.

# %%
labels, scores = q.datasets.ten_patients()
print("score:", *(f"{score:.2f}" for score in scores))
print("sick: ", *(f"{label:4}" for label in labels))

# %% [markdown] tags=["slide"]
# A model gives scores. A **threshold** turns them into decisions: flag every score above it.

# %% tags=["same-slide", "show-code"]
predictions = scores > 0.8
predictions

# %% [markdown]
# Two patients are flagged, and both are sick. The other two sick patients go home: these are the
# doctor's misses.
#
# Notice the `>`. In this course, a score *equal* to the threshold is not flagged. Some libraries
# choose the other way, so check when scores can tie. Give `q.count` the scores and a threshold, and
# it makes the comparison for you.

# %%
q.count(labels=labels, scores=scores, threshold=0.8)

# %% tags=["slide"]
q.quiz("04-predict-patients")

# %% [markdown]
# Now drag the line left to 0.2, slowly. You can also click the slider and use the arrow keys.

# %% tags=["slide"]
q.explorers.ten_patients()

# %% [markdown]
# No patient moved along the axis: the scores belong to the model, and you never touched the model.
# Only the line moved. It cuts the two rows into four parts, and those parts *are* the confusion
# matrix.
#
# Each time the falling line passes a patient, one of two things happens. If the patient is sick, a
# miss becomes a hit. If the patient is healthy, a correct all-clear becomes a false alarm. The line
# cannot tell which it is passing, so you cannot have the first without risking the second.

# %%
q.plots.patients_by_score(labels=labels, scores=scores, threshold=[0.8, 0.2]);
# %% [markdown]
# At 0.8, precision is 1.00 and recall is 0.50. At 0.2, precision is 0.50 and recall is 1.00. The
# doctor has her two patients back, and four healthy people get a frightening letter. This is the
# **trade-off**: a threshold exchanges one kind of error for the other.

# %% [markdown]
# ## Every threshold at once
#
# Ten patients are few enough to count by eye. For 1,000, we pile up the scores into two histograms,
# one for each class: the taller a bar, the more scores fall there. These scores are simulated. Each
# case is called a **row**, as in a table of data, and 100 of the rows are positive.

# %% tags=["slide"]
q.quiz("04-predict-drag")

# %% [markdown]
# The positives are now on top, and each class is drawn at its own scale. Leave Overlap for later,
# and F1 for the next lesson. Try these:
#
# 1. Go to each end. What can you make perfect there, and what does it cost?
# 2. Find the highest threshold that misses nobody. How many false alarms does it raise?
# 3. Watch the dot in the small chart while you drag.
# 4. Leave the line where you would put it if these were your patients.

# %% tags=["slide"]
explorer = q.explorers.threshold()
explorer

# %% [markdown]
# Python knows where you left the line. Run the next cell, drag the line somewhere else, and run the
# cell again.

# %%
sim_labels, sim_scores = q.datasets.simulated(explorer.separation)
chosen = q.count(labels=sim_labels, scores=sim_scores, threshold=explorer.threshold)
print(f"At {explorer.threshold}: {chosen.fn} misses and {chosen.fp} false alarms.")

# %% [markdown]
# At the far left everything is flagged. Recall is perfect, and precision is 0.10, the share of
# positives: no better than flagging at random. At the far right nothing is flagged. Recall is 0 and
# precision is undefined, yet accuracy is still 0.90, which is why it gets the small print.
#
# The hard choices lie in the middle, where the two histograms overlap. Wherever you cut there, some
# positives lie to the left or some negatives to the right. And the price is not steady. Going from
# 0.8 to 0.7 buys 22 more hits for 21 more false alarms. Going from 0.5 to 0.2 buys 5 for 447.
#
# The dot was tracing the **precision-recall curve**, which has a point for every threshold.
# `q.sweep` works them all out.

# %% tags=["slide"]
sweep = q.sweep(labels=sim_labels, scores=sim_scores)
q.plots.precision_recall_curve(sweep, threshold=[0.8, 0.5, 0.2], baseline=True);
# %% [markdown] tags=["same-slide"]
# The curve is the model's menu, and a threshold orders one item from it. High thresholds are on the
# left. Everyone wants the top right corner, and it is seldom on the menu.

# %% [markdown]
# ## Only recall is monotone
#
# Raising the threshold can only take flags away. So hits never go up, and nor do false alarms.
# Recall divides the hits by the real positives, whose number is fixed, so it can only fall or stay
# level. A quantity that never turns back like this is called **monotone**.
#
# Precision has no fixed denominator. The hits and the alarms both shrink, so their ratio can go
# either way, and that is why the curve has teeth. Take three patients, of
# whom the one with the highest score happens to be healthy.

# %% tags=["slide", "show-code"]
three = q.sweep(labels=[0, 1, 1], scores=[0.9, 0.8, 0.7])
for threshold in [0.65, 0.75, 0.85]:
    print(f"threshold {threshold}: precision {three.at(threshold).precision:.2f}")

# %% [markdown] tags=["same-slide"]
# The threshold rises, and precision *falls*: 0.67, 0.50, 0. Each step drops a hit and keeps the
# false alarm.

# %% [markdown]
# With a useful model, higher scores are more often positives, so precision does tend to rise. But it
# is a tendency, not a law, and it is least reliable at the top, where only a few rows are left. If
# you need a precision, measure it at the threshold that you will use.

# %% [markdown]
# ## Lifting the whole curve
#
# The doctor comes back. "Now I want fewer misses *and* fewer false alarms." No threshold can give
# her that. Go back to the explorer and move the other control, **Overlap**. Each setting is a
# different simulated model. Here are two of them: the greater the `separation`, the less overlap.

# %%
weak_labels, weak_scores = q.datasets.simulated(separation=1)
strong_labels, strong_scores = q.datasets.simulated(separation=4)
weak = q.sweep(labels=weak_labels, scores=weak_scores)
strong = q.sweep(labels=strong_labels, scores=strong_scores)

# %% tags=["slide"]
q.plots.scores_and_curves({"Much overlap": weak, "Little overlap": strong});
# %% [markdown] tags=["same-slide"]
# A threshold moves you *along* the curve. Lifting the curve takes scores that overlap less.

# %% [markdown]
# To find 80 of the 100 positives, the first model must raise 377 false alarms. The second finds as
# many with none. Gains like that come from more telling measurements, more or cleaner training data,
# or a better way of learning from them. They take weeks, where a threshold takes a second, so find
# out first which of the two you need.

# %% [markdown]
# ## Which error costs more?
#
# Nothing in the scores says where the line belongs. Here is one invented model, with 100 positives
# to find, at two thresholds.

# %%
eager = q.Counts(tp=98, fp=300, fn=2, tn=600)
cautious = q.Counts(tp=40, fp=4, fn=60, tn=896)
q.plots.confusion_matrices({"Threshold 0.10": eager, "Threshold 0.90": cautious});
# %% [markdown]
# At 0.10 it catches 98 with 300 false alarms: precision 0.246, recall 0.98. At 0.90 it catches 40
# with 4: precision 0.909, recall 0.40.
#
# If the positives are cancers, you want the first. If they are accounts to suspend, you want the
# second. To choose, ask what happens next after each kind of error, and to whom.

# %% [markdown] tags=["slide"]
# Favour the metric that watches the dearer error.
#
# | Job | A miss | A false alarm | Favour |
# |---|---|---|---|
# | Cancer screening | late treatment | another test | recall |
# | Safety defects | an accident | an inspection | recall |
# | Spam | one deletion | a lost letter | precision |
# | Suspending accounts | one troll stays | an unjust ban | precision |
# | Recommendations | goes unnoticed | lost trust | precision |
# | Night-time alerts | a late fix | lost sleep | precision |

# %% [markdown]
# To favour recall, lower the threshold; to favour precision, raise it. Card fraud needs both, since
# a miss loses money and a false alarm strands a customer at the till. One way out is two thresholds:
# block above the high one, and send a text message between the two.
#
# It follows that one number alone proves little. The same model could be advertised with "91%
# precision" or with "98% recall", and both would be true, though never at once. When you report a
# precision, give its threshold and its recall. When you are given one, ask for them.

# %% [markdown]
# ## On real patients
#
# Here again are the thyroid records from lesson 1: 770 patients of the Garavan Institute in Sydney,
# 41 of them sick. They are historical, and nothing here is medical advice.

# %%
q.quiz("04-predict-thyroid")

# %% [markdown]
# `q.explore` is the same explorer for any labels and scores, your own included.

# %%
thyroid_labels, thyroid_scores = q.datasets.thyroid("validation")
q.explore(labels=thyroid_labels, scores=thyroid_scores, threshold=0.5)

# %%
thyroid = q.sweep(labels=thyroid_labels, scores=thyroid_scores)
for threshold in [0.04, 0.2, 0.5, 0.8, 0.9]:
    c = thyroid.at(threshold)
    print(f"{threshold:<4}  {c.fn:2} misses  {c.fp:2} false alarms  precision {c.precision:.2f}")

# %% [markdown]
# At 0.5 the model misses 15 and raises 14 false alarms. At 0.04 it misses nobody and raises 58. So
# the 15 who were sent home in lesson 1 could all have been found, for 44 more false alarms. Nobody
# had weighed that bargain: 0.5 was only a habit. Lesson 8 shows how to weigh it.
#
# And look at the last two lines. From 0.8 to 0.9, precision falls from 0.84 to 0.77. It happens to
# real models too.

# %% [markdown] tags=["slide"]
# ## Recap
#
# - A threshold turns scores into decisions. Moving it retrains nothing.
# - Lowering it trades misses for false alarms.
# - As it rises, recall never does. Precision usually does.
# - Only less overlap lifts the whole curve.
# - The cost of each error decides which way to move.
# - Report precision, recall and threshold together.

# %% [markdown] tags=["slide"]
# ## Check yourself

# %% tags=["same-slide"]
q.quiz("04-check")

# %% [markdown]
# Now try the [exercises for this lesson](../exercises/04_the_threshold_tradeoff_exercises.ipynb).
# Then go on to [5. F1 and F-beta](05_f1_and_f_beta.ipynb).
