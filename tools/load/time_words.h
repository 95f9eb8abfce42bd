// Times of day by name.
#pragma once

#include <stdbool.h>

#define TIME_WORDS "dawn|sunrise|morning|day|noon|afternoon|sunset|dusk|night|midnight"

// Returns false, and leaves `ticks` alone, for any other word.
bool time_from_word(const char *word, double *ticks);
