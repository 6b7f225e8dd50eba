libmlpscope_a_SOURCES += src/lesson/fact.c src/lesson/fact.h
libmlpscope_a_SOURCES += src/lesson/layer_outputs.c src/lesson/layer_outputs.h
libmlpscope_a_SOURCES += src/lesson/keyfile.c src/lesson/keyfile.h
libmlpscope_a_SOURCES += src/lesson/wording.c src/lesson/wording.h

# The built-in lessons, in the order in which to take them.
EMBEDDED += data/lessons/backprop.lesson
EMBEDDED += data/lessons/xor.lesson
EMBEDDED += data/lessons/perceptron.lesson
EMBEDDED += data/lessons/rate.lesson
EMBEDDED += data/lessons/momentum.lesson
EMBEDDED += data/lessons/batch.lesson
EMBEDDED += data/lessons/softmax.lesson
EMBEDDED += data/lessons/cross-entropy.lesson
EMBEDDED += data/lessons/hidden.lesson
EMBEDDED += data/lessons/approximation.lesson
EMBEDDED += data/lessons/features.lesson
EMBEDDED += data/lessons/encoder.lesson
EMBEDDED += data/lessons/overfitting.lesson
EMBEDDED += data/lessons/dropout.lesson
EMBEDDED += data/lessons/kfold.lesson
EMBEDDED += data/lessons/leakage.lesson
EMBEDDED += data/lessons/scaling.lesson
EMBEDDED += data/lessons/symmetry.lesson
EMBEDDED += data/lessons/init.lesson
EMBEDDED += data/lessons/vanishing.lesson
EMBEDDED += data/weights/backwards.json
