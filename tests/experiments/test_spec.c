#include "base/text.h"
#include "experiments/grid.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

typedef struct {
    ply_lab *lab;
    ply_spec *spec;
    ply_error error;
    char text[PLY_MESSAGE_SIZE];     /* the axes, or the grid's points */
    char warnings[PLY_MESSAGE_SIZE]; /* a line each */
} reading;

static ply_status read_spec(reading *in, const char *text, const char *override) {
    ply_error error;
    *in = (reading){0};
    assert_ok(ply_lab_create(&in->lab, &error));
    assert_ok(ply_files_provide(&in->lab->files, "lab/s.ini", text, &error));
    return ply_spec_read(in->lab, "lab/s.ini", &override, override != NULL, &in->spec, &in->error);
}

static void release(reading *in) {
    ply_spec_destroy(in->spec);
    ply_lab_destroy(in->lab);
}

static void expect_axes(const char *text, const char *override, const char *expected) {
    reading in;
    require(read_spec(&in, text, override) == PLY_OK, "%s", in.error.message);
    const ply_sweep_section *sweep = &in.spec->sweeps[in.spec->sweep_count - 1];
    for (const ply_axis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++) {
        ply_text_append(in.text, sizeof in.text, "%s%s", axis > sweep->axes ? " " : "",
                        axis->param->name);
        for (size_t i = 0; i < axis->count; i++) {
            char number[PLY_NUMBER_SIZE];
            ply_text_append(in.text, sizeof in.text, "%c%s", i == 0 ? '=' : '|',
                            ply_value_format(axis->param, axis->values[i], number));
        }
    }
    assert_string_equal(in.text, expected);
    release(&in);
}

static void expect_refusal(const char *text, const char *override, const char *part) {
    reading in;
    require(read_spec(&in, text, override) == PLY_BAD_INPUT, "not refused:\n%s", text);
    assert_contains(in.error.message, part);
    release(&in);
}

static void lists_and_ranges_are_exact(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"ordering = 0..0.3 by 0.1", "ordering=0|0.1|0.2|0.3"},
        {"ordering = random, 50% .. 100% BY 20%", "ordering=random|0.5|0.7|0.9"},
        {"ordering = 0,0.5,1", "ordering=0|0.5|1"},
        {"depth = 7, 5..8, 6,", "depth=7|5|6|8"},
        {"depth = 3..3", "depth=3"},
        {"processors = 1..64 times 4", "processors=1|4|16|64"},
        {"processors = 1,2,64,128,256", "processors=1|2|64|128|256"},
        {"table-bits = 20..22, Unlimited", "table-bits=20|21|22|unlimited"},
        {"max-nodes = 2^10, 1e17..1e18 times 100", "max-nodes=1024|100000000000000000"},
        {"guess = \u22122..1", "guess=-2|-1|0|1"},
        {"tree-file = a b.txt, \"c, #d\", /e, ../f", "tree-file=lab/a b.txt|lab/c, #d|/e|lab/../f"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[PLY_MESSAGE_SIZE];
        snprintf(text, sizeof text, "[sweep]\n%s\n", cases[i][0]);
        expect_axes(text, NULL, cases[i][1]);
    }
}

static void layout_makes_no_difference(void **state) {
    (void)state;
    static const char *const layouts[] = {
        "[sweep]\nalgorithm = alpha-beta, mtdf\ntable-bits = 5, 6",
        "# why\n[ SWEEP x ] ; a\nAlgorithm: Alpha_Beta,MTDF # b\nTABLE_BITS\t=\t5..6\t;c\n",
        "[sweep]\nalgorithm = \"alpha-beta, mtdf\"\ntable-bits = '5', '6'",
        "[sweep]\n  algorithm = alpha-beta,\n    mtdf,\n  table-bits = 5, 6\n",
        "[sweep]\nalgorithm =\n\talpha-beta ; one\n; two\n\n\tmtdf\n\ttable-bits: 5,\u00a06\n",
        "  [sweep a]\n  seed = 1\n    [sweep b]\nalgorithm = alpha-beta, mtdf\ntable-bits = 5, 6\n",
    };
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        expect_axes(layouts[i], NULL, "algorithm=alpha-beta|mtdf table-bits=5|6");
    }
}

static void a_long_line_is_read_whole(void **state) {
    (void)state;
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    fputs("[sweep]\nseed = 0", stream);
    for (int32_t seed = 1; seed < 20000; seed++) {
        fprintf(stream, ", %d", seed);
    }
    fclose(stream);
    reading in;
    require(read_spec(&in, text, NULL) == PLY_OK, "%s", in.error.message);
    assert_int_equal(in.spec->sweeps[0].axes[0].count, 20000);
    release(&in);
    free(text);
}

static void prose_keeps_its_punctuation(void **state) {
    (void)state;
    reading in;
    require(read_spec(&in,
                      "[experiment]\ntitle = Run #3 ; a: b = c   ; a comment\n"
                      "[sweep]\nseed = 1\n"
                      "[figure a name that is far longer than fifty bytes, and is kept whole]\n"
                      "Caption = One; two.\n  Note: three\n  [4] four\n"
                      "Relative_To = table-bits:unlimited ; a comment\n"
                      "where: depth:7,\n  branching:8\n  y: leaves\n"
                      "[reference paper]\nsource = p. #4\n",
                      NULL) == PLY_OK,
            "%s", in.error.message);
    assert_string_equal(in.spec->title, "Run #3 ; a: b = c");
    assert_string_equal(in.spec->summary, "");
    const ply_spec_section *figure = &in.spec->figures[0];
    assert_contains(figure->name, "is kept whole");
    for (size_t i = 0; i < figure->entry_count; i++) {
        const ply_spec_entry *entry = &figure->entries[i];
        ply_text_append(in.text, sizeof in.text, "%d %s<%s>", entry->line, entry->key, entry->text);
    }
    assert_string_equal(in.text, "6 caption<One; two. Note: three [4] four>"
                                 "9 relative-to<table-bits:unlimited>"
                                 "10 where<depth:7, branching:8>12 y<leaves>");
    assert_string_equal(in.spec->references[0].entries[0].text, "p. #4");
    release(&in);
}

static void main_is_a_place_from_one(void **state) {
    (void)state;
    reading in;
    assert_int_equal(read_spec(&in, "[experiment]\nmain = 3\n[sweep]\ndepth = 2\n", NULL), PLY_OK);
    assert_int_equal(in.spec->main_place, 3);
    release(&in);
    assert_int_equal(read_spec(&in, "[sweep]\ndepth = 2\n", NULL), PLY_OK);
    assert_int_equal(in.spec->main_place, 0);
    release(&in);
    assert_int_equal(read_spec(&in, "[experiment]\nmain = 0\n[sweep]\ndepth = 2\n", NULL),
                     PLY_BAD_INPUT);
    assert_contains(in.error.message, ":2: main");
    release(&in);
}

static void quotes_round_a_whole_value_are_dropped(void **state) {
    (void)state;
    reading in;
    require(read_spec(&in,
                      "[experiment]\ntitle = \"Whole\"\nsummary = \"A\" or \"B\"\n"
                      "[sweep]\ndepth = 2\n[figure f]\nx = \"depth\"\n",
                      NULL) == PLY_OK,
            "%s", in.error.message);
    assert_string_equal(in.spec->title, "Whole");
    assert_string_equal(in.spec->summary, "\"A\" or \"B\"");
    assert_string_equal(in.spec->figures[0].entries[0].text, "depth");
    release(&in);
}

static void faults_are_named_with_their_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "s.ini:1: the spec has no [sweep]"},
        {"depth = 3", "s.ini:1: 'depth' is in no section"},
        {"\n[swep]\ndepth = 3", "s.ini:2: unknown section 'swep'; did you mean 'sweep'?"},
        {"[sweep\ndepth = 3", "s.ini:1: the heading lacks its ']'"},
        {"[sweep] depth = 3", "s.ini:1: 'depth = 3' follows the heading"},
        {"[sweep a]\n[sweep b]\ndepth = 3", "s.ini:1: the section is empty"},
        {"[sweep]\nseed = 1\n[figure f]", "s.ini:3: the section is empty"},
        {"[sweep]\nseed = 1\n[figure]\nx = seed", "s.ini:3: a figure needs a name"},
        {"[sweep]\nseed = 1\n[Sweep]\nseed = 2",
         "s.ini:3: [sweep] is given twice, first on line 1"},
        {"[experiment]\ntitel = a",
         "s.ini:2: unknown key of [experiment] 'titel'; did you mean 'title'"},
        {"[sweep]\ndeph = 3", "s.ini:2: unknown parameter 'deph'; did you mean 'depth'?"},
        {"[sweep]\ntable-bits = 3\n  Table_Bits = 4",
         "s.ini:3: Table_Bits is given twice, first on line 2"},
        {"[sweep]\ndepth = 3,\n4", "s.ini:3: '4' is neither KEY = VALUE nor a [heading]"},
        {"[sweep]\n= 3", "s.ini:2: the key before '=' is missing"},
        {"[sweep]\ndepth = , ; none", "s.ini:2: depth: the value is missing"},
        {"[sweep]\nalgorithm = mtdf,\n\n  negscout",
         "s.ini:4: algorithm: unknown algorithm 'negscout'"},
        {"[sweep]\nordering = 0,1", "s.ini:2: ordering: '0,1' could be one number or several"},
        {"[sweep]\nordering = 0..1 by 0,5", "'0,5' could be one number"},
        {"[sweep]\nmax-nodes = 1,500,000", "'1,500,000' could be one number"},
        {"[sweep]\ndepth = 7..5", "s.ini:2: depth: the range 7..5 is empty"},
        {"[sweep]\ndepth = 5..", "a range needs both its ends"},
        {"[sweep]\nordering = 0...1", "a range has two dots"},
        {"[sweep]\ndepth = 5-7", "write a range as 5..7"},
        {"[sweep]\ndepth = 5 6", "put commas between values"},
        {"[sweep]\ndepth = 5; 6", "commas part values"},
        {"[sweep]\ndepth = 1..999", "999 is out of range"},
        {"[sweep]\ndepth = 1..9 by 0", "the step must be above 0"},
        {"[sweep]\ndepth = 1..9 times 1", "a factor of at least 2"},
        {"[sweep]\nguess = 0..9 times 2", "a start above 0"},
        {"[sweep]\ndepth = 1..9 times 2 by 2", "not both"},
        {"[sweep]\nordering = 0.5..1", "a range of fractions needs a step"},
        {"[sweep]\ntree-file = \"a", "quotes must enclose one whole value"},
        {"[sweep]\nzip = depth, seed\ndepth = 1..3\nseed = 1, 2",
         "s.ini:2: zip: depth has 3 values and seed has 2"},
        {"[sweep]\nzip = depth, seed\ndepth = 1", "this sweep has no key seed"},
        {"[sweep]\nzip = depth, depth\ndepth = 1", "depth is named twice"},
        {"[sweep]\nzip = depth, seed / seed, range\ndepth = 1\nseed = 1\nrange = 1",
         "seed is named twice"},
        {"[sweep]\nzip = depth\ndepth = 1", "name two keys or more"},
        {"[sweep]\nmax-nodes = 1..1e18", "s.ini:2: max-nodes: a key takes at most 1000000 values"},
        {"[sweep]\nseed = 1..4000\nrange = 1..4000",
         "s.ini:1: a spec's sweeps have at most 10000000"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_refusal(cases[i][0], NULL, cases[i][1]);
    }
}

static void a_point_that_may_part_thousands_is_refused(void **state) {
    (void)state;
    static const char *const lines[] = {
        "range = 10.000",      "max-nodes = 1.500.000",   "seed = 1, 2.000",
        "seed = 1.000..2.000", "seed = 1..5000 by 1.000", "max-nodes = 1..1e9 times 2.000",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        char text[PLY_MESSAGE_SIZE];
        snprintf(text, sizeof text, "[sweep]\n%s\n", lines[i]);
        expect_refusal(text, NULL, "could mark decimals or thousands");
    }
    expect_refusal("[sweep]\nseed = 1", "range=10.000", "--set: range: the point in '10.000'");
    expect_axes("[sweep]\nrange = 10.0, 0.000, 1000.000, 1.500e3\ndepth = 5.000\nordering = 1.000",
                NULL, "range=10|0|1000|1500 depth=5 ordering=1");
}

/* An empty `part` stands for no warning. */
static void expect_warning(const char *lines, const char *part) {
    char text[PLY_MESSAGE_SIZE];
    snprintf(text, sizeof text, "[sweep]\n%s\n", lines);
    reading in;
    require(read_spec(&in, text, NULL) == PLY_OK, "%s", in.error.message);
    require(in.spec->warning_count == (part[0] != '\0'), "%zu warnings on:\n%s",
            in.spec->warning_count, text);
    if (part[0] != '\0') {
        assert_contains(in.spec->warnings[0], part);
    }
    release(&in);
}

static void a_comment_that_could_be_values_draws_a_warning(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"seed = 1 ; 2 ; 3", "s.ini:2: seed: '; 2 ; 3' is a comment"},
        {"seed = 1,\n  2 ;5..7, 9", "s.ini:3: seed: ';5..7, 9'"},
        {"algorithm = mtdf ; negascout", "'; negascout'"},
        {"table = none ; shared", "'; shared'"},
        {"tree-file = a.tree ; b.tree", "'; b.tree'"},
        {"tree = checkers\nposition = start ; B:W21,22:B1,2", "'; B:W21,22:B1,2'"},
        {"seed = 1\n[figure f]\ny = leaves ; nodes", "s.ini:4: y: '; nodes'"},
        {"seed = 1\n[figure f]\nwhere = depth:2 ; seed:1", "'; seed:1'"},
        {"seed = 1\n[reference r]\ny = 1.5 ; 2.5", "'; 2.5'"},
        {"seed = 1 # 2", ""},
        {"seed = 1 ; 2 would do\n; 3\ndepth = 2 ;", ""},
        {"tree-file = a.tree ; from p. 4", ""},
        {"tree = chess\nposition = start ; the usual", ""},
        {"seed = 1\n[figure f]\ntitle = Run  ; 2", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_warning(cases[i][0], cases[i][1]);
    }
}

static void a_repeated_position_draws_a_warning(void **state) {
    (void)state;
    expect_warning(
        "tree = connect-four\nposition = 44, 12, 44",
        "s.ini:3: 1 of the 3 positions repeats an earlier one: number 3, '44', is number 1");
    expect_warning("tree = connect-four\nposition = 4453, 5344", "number 2, '5344', is number 1");
    expect_warning("tree = connect-four\nposition = 44, 44\ndepth = 1, 2\nzip = position, depth",
                   "");
    expect_warning("tree = connect-four\nposition = 44, 43", "");
}

/* One range of a million values takes 16 MB, and those of each case far more than the limit. */
static void too_large_a_grid_is_refused_before_it_is_written_out(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"[sweep]\nseed = 1..1e6\nrange = 1..1e6\nlatency = 1..1e6", "at most 10000000 points"},
        {"[sweep]\nseed = 1..5e5, 500001..1e6\nrange = 9..14, 1..5", "at most 10000000 points"},
        {"[sweep a]\nseed = 1..1e6\ndepth = 1..6\n[sweep b]\nseed = 1..1e6\nrange = 1..6",
         "s.ini:4: a spec's"},
        {"[sweep]\nseed = 1..1e6\nrange = 1..1e6\nzip = seed, range\ndeph = 3",
         "unknown parameter"},
        {"[sweep]\nseed = 1..1e6, 0", "at most 1000000 values"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rusage before;
        struct rusage after;
        getrusage(RUSAGE_SELF, &before);
        expect_refusal(cases[i][0], NULL, cases[i][1]);
        getrusage(RUSAGE_SELF, &after);
        assert_in_range(after.ru_maxrss - before.ru_maxrss, 0, 8 << 10);
    }
}

static void repeats_and_zipped_keys_do_not_count_towards_the_limit(void **state) {
    (void)state;
    reading in;
    require(read_spec(&in,
                      "[sweep]\nseed = 1..2000, 1..2000, 7\nrange = 1..5000\nlatency = 1..5000\n"
                      "zip = range, latency\ndepth = 1..9",
                      "depth=2") == PLY_OK,
            "%s", in.error.message);
    assert_int_equal(in.spec->points, PLY_MAX_SWEEP_POINTS);
    release(&in);
    expect_refusal("[sweep]\nseed = 1..3999 by 2, 2..4000 by 2\nrange = 1..4000", NULL,
                   "at most 10000000");
}

static void an_override_replaces_or_adds_an_axis(void **state) {
    (void)state;
    static const char two_sweeps[] = "[sweep a]\nseed = 9\n[sweep b]\nseed = 1..5\ndepth = 2";
    expect_axes(two_sweeps, "Seed = 7, 8, 7", "seed=7|8 depth=2");
    expect_axes(two_sweeps, "tree_file=t.txt", "seed=1|2|3|4|5 depth=2 tree-file=t.txt");
    expect_refusal(two_sweeps, "seed", "--set: 'seed' is not KEY=VALUES");
    expect_refusal(two_sweeps, "depth=x", "--set: depth: 'x' is not a number");
}

static ply_status note_point(void *context, const ply_plan *plan, ply_error *error) {
    (void)error;
    reading *in = context;
    ply_text_append(in->text, sizeof in->text, "%s", in->text[0] != '\0' ? " " : "");
    for (size_t i = 0; i < in->spec->sweeps[0].axis_count; i++) {
        const ply_param *param = in->spec->sweeps[0].axes[i].param;
        const ply_setting *setting = ply_settings_find(&plan->key.settings, param);
        char number[PLY_NUMBER_SIZE];
        ply_text_append(in->text, sizeof in->text, "%s%s", i > 0 ? "/" : "",
                        setting != NULL ? ply_value_format(param, setting->value, number) : "-");
    }
    return PLY_OK;
}

static void note_warning(void *context, const char *message) {
    reading *in = context;
    ply_text_append(in->warnings, sizeof in->warnings, "%s\n", message);
}

static ply_status walk(reading *in, const char *text, const char *override) {
    require(read_spec(in, text, override) == PLY_OK, "%s", in->error.message);
    const ply_warnings warnings = {note_warning, in};
    const ply_status status =
        ply_grid_visit(in->lab, in->spec, &warnings, note_point, in, &in->error);
    release(in);
    return status;
}

static void expect_grid(const char *text, const char *override, const char *points) {
    reading in;
    require(walk(&in, text, override) == PLY_OK, "%s", in.error.message);
    assert_string_equal(in.text, points);
    assert_string_equal(in.warnings, "");
}

static void the_grid_has_each_plan_once(void **state) {
    (void)state;
    static const char zipped[] =
        "[sweep]\nbranching = 2, 2, 4\nseed = 1, 2\ndepth = 5, 6, 3\nzip = depth, branching";
    expect_grid(zipped, NULL, "2/1/5 2/1/6 4/1/3 2/2/5 2/2/6 4/2/3");
    expect_grid(zipped, "depth=1", "2/1/1 2/2/1 4/1/1 4/2/1");
    expect_grid("[sweep]\nbranching = 2, 3\nseed = 1, 2\ndepth = 5, 6\nrange = 7, 8\n"
                "zip = branching, depth / seed, range",
                NULL, "2/1/5/7 2/2/5/8 3/1/6/7 3/2/6/8");
    expect_grid("[sweep a]\nseed = 1, 2\n[sweep b]\nseed = 2, 3\nbranching = 8", NULL, "1 2 3");
    expect_grid("[sweep]\ntable = none, shared\ntable-bits = 4, 5", NULL,
                "none/- shared/4 shared/5");
    expect_grid("[sweep]\nmax-nodes = 5, 6\nprocessors = 1", NULL, "5/1 6/1");
}

static void a_family_stands_for_its_algorithms(void **state) {
    (void)state;
    reading in;
    assert_int_equal(walk(&in, "[sweep]\nalgorithm = All_Parallel", NULL), PLY_OK);
    assert_contains(in.text, "abdada");
    assert_null(strstr(in.text, "negascout"));
    assert_int_equal(walk(&in, "[sweep]\nalgorithm = all-sequential", NULL), PLY_OK);
    assert_contains(in.text, "negascout");
    assert_null(strstr(in.text, "abdada"));
}

static void not_takes_an_algorithm_out(void **state) {
    (void)state;
    expect_axes("[sweep]\nalgorithm = ybwc, dts, YBWC, pvs,\n  Not  ybwc", NULL,
                "algorithm=dts|pvs");
    reading in;
    assert_int_equal(walk(&in, "[sweep]\nalgorithm = all-sequential, not negascout", NULL), PLY_OK);
    assert_contains(in.text, "pvs");
    assert_null(strstr(in.text, " negascout"));
    expect_refusal("[sweep]\nalgorithm = not dts, all-parallel", NULL, "dts is not among");
    expect_refusal("[sweep]\nalgorithm = all-parallel, not dst", NULL, "did you mean 'dts'");
    expect_refusal("[sweep]\nalgorithm = dts, not dts", NULL, "s.ini:2");
}

static void the_grid_warns_once(void **state) {
    (void)state;
    reading in;
    assert_int_equal(walk(&in, "[sweep]\nseed = 1..3\ntable-bits = 4, 5", NULL), PLY_OK);
    assert_string_equal(in.text, "1/- 2/- 3/-");
    assert_contains(in.warnings, "s.ini:3: no run of this sweep uses table-bits");
    assert_string_equal(strchr(in.warnings, '\n'), "\n");

    assert_int_equal(walk(&in, "[sweep]\ntree = independent\ndeepening = on\nseed = 1..3", NULL),
                     PLY_OK);
    assert_contains(in.warnings, "deepening learns nothing");
    assert_string_equal(strchr(in.warnings, '\n'), "\n");
}

static void a_bad_point_is_named(void **state) {
    (void)state;
    reading in;
    assert_int_equal(walk(&in, "\n[sweep]\nleaf-cost = 1, 0", NULL), PLY_BAD_INPUT);
    assert_contains(in.error.message, "s.ini:2: with --leaf-cost 0: leaf-cost must be at least 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_and_ranges_are_exact),
        cmocka_unit_test(layout_makes_no_difference),
        cmocka_unit_test(a_long_line_is_read_whole),
        cmocka_unit_test(prose_keeps_its_punctuation),
        cmocka_unit_test(main_is_a_place_from_one),
        cmocka_unit_test(quotes_round_a_whole_value_are_dropped),
        cmocka_unit_test(faults_are_named_with_their_line),
        cmocka_unit_test(a_point_that_may_part_thousands_is_refused),
        cmocka_unit_test(a_comment_that_could_be_values_draws_a_warning),
        cmocka_unit_test(a_repeated_position_draws_a_warning),
        cmocka_unit_test(too_large_a_grid_is_refused_before_it_is_written_out),
        cmocka_unit_test(repeats_and_zipped_keys_do_not_count_towards_the_limit),
        cmocka_unit_test(an_override_replaces_or_adds_an_axis),
        cmocka_unit_test(the_grid_has_each_plan_once),
        cmocka_unit_test(a_family_stands_for_its_algorithms),
        cmocka_unit_test(not_takes_an_algorithm_out),
        cmocka_unit_test(the_grid_warns_once),
        cmocka_unit_test(a_bad_point_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
