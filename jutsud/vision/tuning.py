"""The values that the tracker and the schedule go by, each with its unit.

"Sizes" are hand sizes: the root of a box's area. Overlap is intersection over union. Unless a
comment says otherwise, a value was chosen on the corpus and on rendered clips, with crop networks
that left the tested person out: `python -m training.evaluate frames casts` and `benchmarks.cpu`.
"""

# Confidence in a sign: its probability.
NO_SIGN_BELOW = 0.08
POSSIBLE_SIGN = 0.2
LIKELY_SIGN = 0.5
SURE_SIGN = 0.8

# The detector's score that a box holds hands.
KEEP_TRACK_SCORE = 0.1
START_TRACK_SCORE = 0.2
SURE_HANDS_SCORE = 0.35  # below it, the signs' scores shrink with it
PLAIN_HANDS_SCORE = 0.55  # furniture seldom gets this

# Whose hands they are. The player is nearest the camera, so theirs are the large ones.
NEAR_BOX = 0.2  # of the frame's width or height
BYSTANDER_SIZES = 0.45  # of the largest box in the frame
BYSTANDER_REMEMBERED_SIZES = 0.4  # of the hands that last made a sign
REMEMBER_PLAYER_S = 60.0
CREDIBLE_BOX = 0.75  # of the best score: a large box that is less sure may be a blanket
OTHER_HAND_SCORE, OTHER_HAND_SIZES = 0.65, 0.8  # the least of each, for a box beside a seal
ONE_HANDED_SEAL = 0.5  # a factor on its score; not zero, as the other hand may be a neighbour's

# Tracks.
MAX_TRACKS = 3  # two hands, and one for whatever else looks like one
SAME_HAND_SIZES = 3.0  # from frame to frame, between centres: as far as a swipe gets
SIZES_PER_SCORE = 4.0  # in pairing, how far a difference in the detector's score counts as
LOST_AFTER_S = 0.35  # a fast hand may go unseen for two frames
IN_PLACE_SIZES = 0.25  # a box that has shifted less is where it was

# Which of two hands is being read.
BETWEEN_SIGNS_S = 1.2  # so long after its last sign, a hand may still be forming the next
SWIPING_SIZES_PER_S = 3.0

# What a frame may skip.
CHANGED = 0.1  # a thumbnail cell's change, as a share of the brightness there
SCENE_CUT = 0.25  # the same for the whole picture
RESHAPED = 0.7  # `Thumbnail.reshaping`. Under 2% of sure signs changed below it
SAME_CROP_SIZES = 0.15  # a box that is further off is read again, though no pixel has changed
REFRESH_S = 1.0  # the whole frame is searched at least this often,
REREAD_S = 2.0  # and no reading is reused for longer than this
HANDS_DOWN_BELOW = 0.7  # of the frame's height: a move down there is no sign of a cast to come
DOZE_AFTER_S = 3.0  # with no hand up for so long,
DOZE_PERIOD_S = 0.17  # the detector runs this seldom: on every other frame, at ten a second,
WAKING_SHARE = 0.08  # unless so much of the picture has changed (typing changes half of that),
SUDDEN_CHANGE = 2.0  # and this many times as much as between the last two looks
WINDOW_ROOM_SIZES, WINDOW_MOST_ROOM = 0.6, 0.15  # round a hand; the second in frame heights
WINDOW_SCORE = 0.42  # a hand that gets less is looked for in the whole frame
OTHER_HAND_EVERY_S = 0.45  # with one hand in a window, the whole frame is searched this often,
ARM_SHARE = 0.03  # and when this share of it has changed outside the window
WORTH_READING = 0.02  # `Detection.sign_prior`, for the leading hand
WORTH_READING_OTHER = 0.15  # and for any other box
READ_BACK_OFF = 0.4  # a hand that has lain idle for 1 s is read every 0.4 s, up to REREAD_S
BLURRED_SIZES_PER_S = 5.0  # a hand this fast is read only if the detector expects a sign
JOINED_SIZES = 1.25  # a box that has grown so much may be of both hands now
LOOKS_LIKELIER = 0.45  # a rise in `Detection.signing` that has it read at once
LANDMARKS_BETWEEN = 0.35, 0.85  # the crop network's scores at which a second opinion can matter
