#include "load/time_words.h"

#include <string.h>

#include "base/names.h"

// In the order of TIME_WORDS. The game's day begins with the sun 12 degrees up; at `sunrise` and `sunset` its disc
// stands on the horizon, and at `dawn` and `dusk` it is 3.5 degrees below.
static const double word_ticks[] = {23000, 23280, 2000, 3000, 6000, 9000, 12720, 13000, 15000, 18000};

bool time_from_word(const char *word, double *ticks) {
    int index = bti_find_choice(TIME_WORDS, word, strlen(word));
    if (index >= 0)
        *ticks = word_ticks[index];
    return index >= 0;
}
