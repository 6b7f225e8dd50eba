/* Some terminals can show only ASCII, so other characters are spelled out for them. */
#pragma once

/* Valid UTF-8 with symbols spelled out, accents dropped, and a '?' for anything else. */
char *spell_in_ascii(const char *text);
