// Windows has no regex.h. This follows every way through an expression at once, so that none takes long.
#include "assets/filter.h"

#include "base/names.h"

#include <ctype.h>
#include <string.h>

enum {
    MAX_TEXT = 2 * BT_NAME_SIZE
};

// The places in the text at which the expression so far can end.
typedef struct places {
    bool at[MAX_TEXT + 1];
} places;

typedef struct matcher {
    const char *pattern; // What is left of it.
    const char *text;
    size_t length;
    bool understood;
} matcher;

static void read_escape(matcher *self, bool set[256]) {
    unsigned char letter = *self->pattern;
    self->pattern += letter != 0;
    self->understood &= ispunct(letter) || letter == 'd' || letter == 'w';
    for (int c = 0; c < 128; c++)
        set[c] |= letter == 'd' ? isdigit(c) : letter == 'w' ? isalnum(c) || c == '_' : c == letter;
}

static void read_class(matcher *self, bool set[256]) {
    bool negated = *self->pattern == '^';
    for (self->pattern += negated; *self->pattern && !strchr("[]&", *self->pattern);) {
        unsigned char first = *self->pattern++, last = first;
        if (first == '\\') {
            read_escape(self, set);
            continue;
        }
        if (self->pattern[0] == '-' && isalnum((unsigned char)self->pattern[1])) {
            last = self->pattern[1];
            self->pattern += 2;
        }
        for (int c = first; c <= last; c++)
            set[c] = true;
    }
    self->understood &= *self->pattern == ']';
    self->pattern += *self->pattern == ']';
    for (int c = 0; c < 256; c++)
        set[c] ^= negated;
}

// One character of a set, with its `?`, `*` or `+`.
static void follow_characters(matcher *self, places *reached) {
    bool set[256] = {0};
    unsigned char first = *self->pattern++;
    self->understood &= !strchr("?*+{", first);
    if (first == '\\')
        read_escape(self, set);
    else if (first == '[')
        read_class(self, set);
    else if (first == '.')
        memset(set, true, sizeof set);
    else
        set[first] = true;
    bool optional = *self->pattern == '?' || *self->pattern == '*';
    bool repeated = *self->pattern == '+' || *self->pattern == '*';
    self->pattern += optional || repeated;
    self->pattern += (optional || repeated) && *self->pattern == '?'; // A lazy one finds the same texts.
    bool taken = false;                                               // Whether a match of the set ends here.
    for (size_t i = 0; i <= self->length; i++) {
        bool starts = reached->at[i] || (repeated && taken);
        reached->at[i] = taken || (optional && reached->at[i]);
        taken = starts && i < self->length && set[(unsigned char)self->text[i]];
    }
}

static void unite(places *to, const places *other) {
    for (size_t i = 0; i <= MAX_TEXT; i++)
        to->at[i] |= other->at[i];
}

static places follow_choices(matcher *self, const places *start);

static void follow_one(matcher *self, places *reached) {
    if (*self->pattern == '^' || *self->pattern == '$') {
        size_t place = *self->pattern++ == '^' ? 0 : self->length;
        for (size_t i = 0; i <= self->length; i++)
            reached->at[i] &= i == place;
    } else if (*self->pattern == '(') {
        self->pattern = bti_skip_prefix(self->pattern + 1, "?:");
        places after = follow_choices(self, reached);
        self->understood &= *self->pattern == ')';
        self->pattern += *self->pattern == ')';
        if (*self->pattern == '?')
            unite(&after, reached);
        self->pattern += *self->pattern == '?';
        *reached = after;
    } else {
        follow_characters(self, reached);
    }
}

static places follow_choices(matcher *self, const places *start) {
    places any = {0};
    for (;; self->pattern++) {
        places reached = *start;
        while (*self->pattern && !strchr("|)", *self->pattern))
            follow_one(self, &reached);
        unite(&any, &reached);
        if (*self->pattern != '|')
            return any;
    }
}

// Whether the expression occurs anywhere in the text. One that is left out does.
static bool occurs(const json_t *expression, const char *text, size_t length, bool *understood) {
    if (!json_is_string(expression) || json_string_length(expression) > BT_MAX_FILTER_LENGTH || length > MAX_TEXT) {
        *understood &= !expression;
        return !expression;
    }
    matcher self = {json_string_value(expression), text, length, true};
    places anywhere;
    memset(anywhere.at, true, sizeof anywhere.at);
    places ends = follow_choices(&self, &anywhere);
    *understood &= self.understood && !*self.pattern;
    return memchr(ends.at, true, length + 1);
}

bool bti_filter_is_understood(const json_t *entry) {
    bool understood = json_is_object(entry);
    occurs(json_object_get(entry, "namespace"), "", 0, &understood);
    occurs(json_object_get(entry, "path"), "", 0, &understood);
    return understood;
}

static bool occurs_in_any(const json_t *entries, const char *key, const char *text, size_t length) {
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (occurs(json_object_get(json_array_get(entries, i), key), text, length, &(bool){true}))
            return true;
    return false;
}

// As in the game, the namespace may fit one entry and the path another.
bool bti_filter_hides(const json_t *entries, const char *path) {
    const char *space = bti_skip_prefix(path, bti_matches(path, "data/*") ? "data/" : "assets/"),
               *slash = strchr(space, '/');
    return slash && occurs_in_any(entries, "namespace", space, slash - space) &&
           occurs_in_any(entries, "path", slash + 1, strlen(slash + 1));
}

bool bti_filter_matches(const json_t *entry, const char *space, const char *path) {
    bool understood = true;
    return occurs(json_object_get(entry, "namespace"), space, strlen(space), &understood) &&
           occurs(json_object_get(entry, "path"), path, strlen(path), &understood);
}
