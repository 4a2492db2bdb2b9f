// The core gives primitives. Whatever knows the game belongs in rules/.
#include "support.h"

#include <glob.h>
#include <regex.h>
#include <stdio.h>

// Matches inside snake_case names too.
static const char GAME_WORD[] = "(^|[^a-z])(biome|culture|river|forest|flood|drought|wildfire|empire|village|iron|"
                                "disaster|luxur(y|ie)|desert|tundra|lake|ocean|sea|mountain|thunderstorm)s?([^a-z]|$)";

// Splits camelCase first.
static bool names_the_game(const char *line) {
    static regex_t pattern;
    if (!pattern.re_nsub) assert_int_equal(regcomp(&pattern, GAME_WORD, REG_EXTENDED | REG_ICASE), 0);
    char spaced[512];
    size_t length = 0;
    for (const char *at = line; *at && length + 3 < sizeof spaced; at++) {
        spaced[length++] = *at;
        if (*at >= 'a' && *at <= 'z' && at[1] >= 'A' && at[1] <= 'Z') spaced[length++] = ' ';
    }
    spaced[length] = '\0';
    return regexec(&pattern, spaced, 0, NULL, 0) == 0;
}

TEST(game_words_are_recognised) {
    assert_true(names_the_game("int32_t river_count;"));
    assert_true(names_the_game("typedef struct SpreadBiomes"));
    assert_false(names_the_game("// The driver searches its environment."));
}

TEST(the_core_and_its_bindings_name_no_game_concept) {
    glob_t files;
    assert_int_equal(glob("src/core/*.[ch]", 0, NULL, &files), 0);
    assert_int_equal(glob("src/bind/*.[ch]", GLOB_APPEND, NULL, &files), 0);
    assert_int_equal(glob("src/bind/*/*.[ch]", GLOB_APPEND, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        FILE *file = fopen(files.gl_pathv[i], "r");
        char line[250];
        for (int number = 1; fgets(line, sizeof line, file); number++) {
            if (names_the_game(line)) fail_msg("%s:%d names a game concept: %s", files.gl_pathv[i], number, line);
        }
        fclose(file);
    }
    globfree(&files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(game_words_are_recognised),
        cmocka_unit_test(the_core_and_its_bindings_name_no_game_concept),
    };
    return cmocka_run_group_tests_name("game_words", tests, NULL, NULL);
}
