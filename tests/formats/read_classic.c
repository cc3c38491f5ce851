// Classic tilesets and lists of jobs.
#include <stdio.h>
#include <string.h>

#include "read_support.h"

#define SET(tiles, neighbors) \
    "<set>\n<tiles>" tiles "</tiles>\n<neighbors>" neighbors "</neighbors></set>"

static uint32_t find_variant(const weft_design *design, const char *name, int number) {
    char wanted[64];
    snprintf(wanted, sizeof wanted, "%s %d", name, number);
    for (uint32_t pose = 0; pose < weft_rules_pose_count(weft_design_rules(design)); pose++)
        if (strcmp(weft_design_look(design, pose)->variant, wanted) == 0)
            return pose;
    ck_abort_msg("there is no variant \"%s\"", wanted);
    return WEFT_NONE;
}

// What an anticlockwise turn and a mirror make of each variant.
static const struct letter {
    char name;
    const char *turned, *mirrored;
} letters[] = {
    {'X', "0", "0"},       {'I', "10", "01"},     {'\\', "10", "10"},
    {'T', "1230", "0321"}, {'L', "1230", "1032"}, {'F', "12307456", "45670123"},
};

typedef bool fits[8][4][8]; // a's variant, its side, b's variant

// Adds every turn and mirror image of a pair that lies west to east.
static void allow_images(fits allowed, const struct letter *of_a, const struct letter *of_b, int a,
                         int b) {
    for (int turn = 0, side = WEFT_EAST; turn < 4; turn++, side = (side + 3) % 4) {
        allowed[a][side][b] = true;
        allowed[of_a->mirrored[a] - '0'][(4 - side) % 4][of_b->mirrored[b] - '0'] = true;
        a = of_a->turned[a] - '0';
        b = of_b->turned[b] - '0';
    }
}

static void check_pair(const struct letter *of_a, const struct letter *of_b, int left, int right) {
    char text[256];
    snprintf(text, sizeof text,
             SET("<tile name='a' symmetry='%c'/><tile name='b' symmetry='%c'/>",
                 "<neighbor left='a %d' right='b %d'/>"),
             of_a->name, of_b->name, left, right);
    save_text("set.xml", text);
    weft_design *design = load_file("set.xml", &(weft_overrides){.skip_art = true});
    const weft_rules *rules = weft_design_rules(design);
    ck_assert_uint_eq(weft_rules_pose_count(rules), strlen(of_a->turned) + strlen(of_b->turned));
    fits allowed = {0};
    allow_images(allowed, of_a, of_b, left, right);
    int wrong = 0;
    for (int a = 0; of_a->turned[a]; a++)
        for (int b = 0; of_b->turned[b]; b++)
            for (uint32_t side = 0; side < 4; side++)
                wrong += allowed[a][side][b] != weft_rules_fit(rules, find_variant(design, "a", a),
                                                               side, find_variant(design, "b", b));
    ck_assert_msg(wrong == 0, "%s", text);
    weft_design_free(design);
}

START_TEST(a_neighbor_holds_in_every_turn_and_mirror) {
    for (size_t other = 0; other < WEFT_LENGTH(letters); other++)
        for (int left = 0; letters[_i].turned[left]; left++)
            for (int right = 0; letters[other].turned[right]; right++)
                check_pair(&letters[_i], &letters[other], left, right);
}
END_TEST

static const weft_image *art_of(const weft_design *design, const char *name, int number) {
    return weft_design_look(design, find_variant(design, name, number))->image;
}

START_TEST(variants_turn_anticlockwise_and_then_mirror) {
    save_text("set.xml", SET("<tile name='f' symmetry='F'/><tile name='i' symmetry='I'/>", ""));
    save_picture("set/f.png", "rg bw");
    save_picture("set/i.png", "rg bw");
    weft_design *design = load_file("set.xml", NULL);
    static const char *const expected[] = {"rg bw", "gw rb", "wb gr", "br wg",
                                           "gr wb", "wg br", "bw rg", "rb gw"};
    for (int variant = 0; variant < 8; variant++)
        assert_picture(art_of(design, "f", variant), expected[variant]);
    // The picture need not have the symmetry that its tile claims.
    assert_picture(art_of(design, "i", 1), expected[1]);
    weft_design_free(design);
}
END_TEST

START_TEST(a_subset_keeps_its_tiles_and_a_model_amends_them) {
    save_text("set.xml",
              "\xef\xbb\xbf<set unique='TRUE'>\r\n<tiles><tile name='gone'/><tile name='sea'/>"
              "<tile name='long road' symmetry='i' weight='0.25'/></tiles><neighbors>"
              "<neighbor left='gone' right='sea'/><neighbor left='long road  1' right='sea'/>"
              "</neighbors><subsets><subset name='Small one'><tile name='long road'/>"
              "<tile name='sea'/></subset></subsets></set>");
    save_picture("set/long road 0.png", "rg");
    save_picture("set/long road 1.png", "bw");
    save_picture("set/sea 0.png", "bb");
    weft_design *design = load_model("{'tileset': {'file': 'set.xml', 'subset': 'small one'},"
                                     " 'tiles': [{'name': 'sea', 'color': '#00f', 'weight': 3}]}");
    const weft_rules *rules = weft_design_rules(design);
    uint32_t road = find_variant(design, "long road", 1), sea = find_variant(design, "sea", 0);
    ck_assert_uint_eq(weft_rules_pose_count(rules), 3);
    ck_assert(weft_rules_fit(rules, road, WEFT_EAST, sea));
    ck_assert_double_eq(weft_rules_value_weight(rules, road), 0.25);
    ck_assert_double_eq(weft_rules_value_weight(rules, sea), 3);
    assert_picture(art_of(design, "long road", 1), "bw");
    ck_assert_ptr_null(art_of(design, "sea", 0));
    weft_design_free(design);
    assert_refused("model.json", &(weft_overrides){.subset = "Small"}, WEFT_ERROR_INPUT,
                   "unknown subset \"Small\"; did you mean \"Small one\"?");
    assert_refused("set.xml", NULL, WEFT_ERROR_FILE, "line 2: <tile>: set/gone 0.png: cannot open");
}
END_TEST

static const struct fault {
    const char *text, *message;
} faulty_sets[] = {
    {"<set>\n<tiles></set>", "line 2, column 10: this is not valid XML"},
    {"<samples/>", "run it as a batch"},
    {"<set><tiles/></set>", "needs <tiles> and <neighbors>"},
    {"<set><tiles/><neighbors/><tiles/></set>", "only one of these"},
    {"<!DOCTYPE set [<!ENTITY a 'b'>]><set/>", "cannot hold definitions"},
    {SET("<tile/>", ""), "line 2: <tile>: name=\"...\" is missing"},
    {SET("<tile name='a'/><tile name='a'/>", ""), "two tiles named"},
    {SET("<tile name='a' wieght='1'/>", ""), "did you mean \"weight\"?"},
    {SET("<tile name='a' weight='0,5'/>", ""), "weight must be a number"},
    {SET("<tile name='a' symmetry='Q'/>", ""), "the choices are X, I"},
    {SET("<tile name='a'/>", "<neighbour/>"), "did you mean \"neighbor\"?"},
    {SET("<tile name='road'/>", "<neighbor left='raod 1' right='road'/>"),
     "line 3: <neighbor>: unknown tile \"raod\"; did you mean \"road\"?"},
    {SET("<tile name='a'/>", "<neighbor left='a 8' right='a'/>"), "unknown tile \"a 8\""},
};

START_TEST(faulty_tilesets_are_refused) {
    save_text("set.xml", faulty_sets[_i].text);
    assert_refused("set.xml", &(weft_overrides){.skip_art = true}, WEFT_ERROR_INPUT,
                   faulty_sets[_i].message);
}
END_TEST

START_TEST(nesting_is_limited) {
    char text[3 * (WEFT_MAX_NESTING + 1)];
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = "<a>"[i % 3];
    save_bytes("set.xml", text, sizeof text);
    assert_refused("set.xml", NULL, WEFT_ERROR_LIMIT, "nest only 64 deep");
}
END_TEST

// Frees the design.
static void assert_job_is(const weft_batch *batch, size_t index, weft_design *expected) {
    weft_design *design = weft_batch_design(batch, index, NULL, NULL);
    ck_assert_ptr_nonnull(design);
    assert_same_rules(weft_design_rules(design), weft_design_rules(expected));
    const weft_topology *a = weft_map_topology(weft_design_map(design));
    const weft_topology *b = weft_map_topology(weft_design_map(expected));
    ck_assert_int_eq(weft_topology_size(a).x, weft_topology_size(b).x);
    ck_assert_int_eq(weft_topology_size(a).y, weft_topology_size(b).y);
    ck_assert_uint_eq(weft_topology_wrap(a), weft_topology_wrap(b));
    weft_design_free(design);
    weft_design_free(expected);
}

START_TEST(jobs_are_models_in_other_words) {
    save_picture("jobs/samples/Dots.png", "rrgr rgbr rrwr");
    save_picture("jobs/tilesets/One/a.png", "r");
    save_text("jobs/tilesets/One.xml", SET("<tile name='a'/>", "<neighbor left='a' right='a'/>"));
    save_text("jobs/samples.xml",
              "<samples>\n<overlapping name='Missing'/><overlapping name='Dots'/>"
              "<overlapping name='Dots' N='2' symmetry='2' periodicInput='False' periodic='True'"
              " size='9' height='7' heuristic='MRV' limit='5' screenshots='3'/>"
              "<simpletiled name='One' heuristic='Scanline' blackBackground='True'"
              " textOutput='True'/></samples>");
    weft_batch *batch = weft_batch_load("jobs/samples.xml", NULL, NULL);
    ck_assert_uint_eq(weft_batch_count(batch), 4);
    weft_error error;
    ck_assert_ptr_null(weft_batch_design(batch, 0, NULL, &error));
    ck_assert(strstr(error.message, "jobs/samples.xml: line 2: jobs/samples/Missing.png: cannot"));

    assert_job_is(batch, 1, load_file("jobs/samples/Dots.png", NULL));
    assert_job_is(batch, 2,
                  load_model("{'size': [9, 7], 'wrap': 'xy', 'sample': {'pattern': 2, 'file':"
                             " 'jobs/samples/Dots.png', 'symmetry': 2, 'wrap': false}}"));
    assert_job_is(batch, 3,
                  load_model("{'size': [24, 24], 'tileset': {'file': 'jobs/tilesets/One.xml'}}"));

    const weft_job *plain = weft_batch_job(batch, 1), *limited = weft_batch_job(batch, 2),
                   *tiled = weft_batch_job(batch, 3);
    ck_assert(!plain->tiled && plain->maps == 2 && plain->limit == WEFT_UNLIMITED &&
              plain->order == WEFT_VARS_ENTROPY && !plain->black_background);
    ck_assert(limited->maps == 3 && limited->limit == 5 && limited->order == WEFT_VARS_FEWEST);
    ck_assert(tiled->tiled && tiled->order == WEFT_VARS_IN_ORDER && tiled->black_background);
    weft_batch_free(batch);
}
END_TEST

static const struct fault faulty_lists[] = {
    {"<set/>", "samples.xml: line 1: <set>: a list of jobs starts with <samples>"},
    {"<samples/>", "there are no jobs"},
    {"<samples><overlaping/></samples>", "did you mean \"overlapping\"?"},
    {"<samples><overlapping name='a' N='3x'/></samples>", "N must be a whole number from 1 to 8"},
    {"<samples><simpletiled name='a' periodic='1'/></samples>", "periodic must be True or False"},
};

START_TEST(faulty_lists_are_refused) {
    save_text("samples.xml", faulty_lists[_i].text);
    weft_error error;
    ck_assert_ptr_null(weft_batch_load("samples.xml", NULL, &error));
    ck_assert_msg(strstr(error.message, faulty_lists[_i].message), "%s", error.message);
}
END_TEST

void add_tests(TCase *tests) {
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, a_neighbor_holds_in_every_turn_and_mirror, 0, WEFT_LENGTH(letters));
    tcase_add_test(tests, variants_turn_anticlockwise_and_then_mirror);
    tcase_add_test(tests, a_subset_keeps_its_tiles_and_a_model_amends_them);
    tcase_add_loop_test(tests, faulty_tilesets_are_refused, 0, WEFT_LENGTH(faulty_sets));
    tcase_add_test(tests, nesting_is_limited);
    tcase_add_test(tests, jobs_are_models_in_other_words);
    tcase_add_loop_test(tests, faulty_lists_are_refused, 0, WEFT_LENGTH(faulty_lists));
}
