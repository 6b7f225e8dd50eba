/* The man page's lists come from the program's tables. This fails when they drift; with --update it
 * rewrites them. */
#include "cli/command.h"
#include "support/check.h"
#include "support/program.h"
#include "ui/view.h"

static void begin_list(GString *out, const char *heading)
{
    if (heading)
        g_string_append_printf(out, ".Ss %s\n", heading);
    g_string_append(out, ".Bl -tag -width Ds\n");
}

static void write_commands(GString *out)
{
    begin_list(out, NULL);
    for (const Command *const *command = commands; *command; command++)
        g_string_append_printf(out, ".It Nm %s%s%sAr %s\n%s\n", *(*command)->name ? "Cm " : "",
                               (*command)->name, *(*command)->name ? " " : "", (*command)->operands,
                               (*command)->summary);
    g_string_append(out, ".El\n");
}

static void write_options(GString *out)
{
    for (SettingGroup group = 0; group < GROUP_COUNT; group++) {
        begin_list(out, setting_group_names[group]);
        for (size_t i = 0; i < FLAG_COUNT; i++) {
            const Setting *s = flag_at(i);
            if (s->group != group)
                continue;
            g_autofree char *help = setting_help(s);
            g_string_append_printf(out, ".It Fl -%s%s%s\n%s", s->name, s->argument ? " Ar " : "",
                                   s->argument ? s->argument : "", help);
            g_string_append_printf(out, s->initial ? " (%s)\n" : "\n", s->initial);
        }
        g_string_append(out, ".El\n");
    }
}

/* A row, with the keys of the rows that have no help of their own. */
static void write_action(GString *out, Action action)
{
    g_string_append(out, ".It Ic");
    const char *own = action_table[action].keys;
    g_autoptr(GString) keys = g_string_new(*own ? own : "arrows");
    for (Action next = action + 1; next < ACTION_COUNT && !action_table[next].help; next++)
        g_string_append_printf(keys, " %s", action_table[next].keys);
    g_string_replace(keys, " ", " \\&", 0);
    g_string_append_printf(out, " \\&%s\n\\&%s\n", keys->str, action_table[action].help);
}

static void write_key_list(GString *out, const char *heading, unsigned place)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (action_table[action].help && action_applies(action, place))
            write_action(rows, action);
    if (rows->len == 0)
        return;
    begin_list(out, heading);
    g_string_append_printf(out, "%s.El\n", rows->str);
}

static void write_keys(GString *out)
{
    write_key_list(out, "Everywhere", EVERYWHERE);
    for (ViewId view = 0; view < VIEW_COUNT; view++)
        write_key_list(out, views[view]->name, IN(view));
    write_key_list(out, "Lessons", IN_LESSON);
}

static void rewrite(GString *page, const char *part, void (*write)(GString *))
{
    g_autofree char *begin = g_strdup_printf(".\\\" BEGIN %s", part);
    g_autofree char *end = g_strdup_printf(".\\\" END %s", part);
    const gssize from = strchr(strstr(page->str, begin), '\n') + 1 - page->str;
    g_autoptr(GString) text = g_string_new(NULL);
    write(text);
    g_string_erase(page, from, strstr(page->str, end) - page->str - from);
    g_string_insert(page, from, text->str);
}

static char *read_page(void)
{
    char *text = NULL;
    assert_true(g_file_get_contents(source_path("man/mlpscope.1"), &text, NULL, NULL));
    return text;
}

static GString *updated_page(void)
{
    g_autofree char *text = read_page();
    GString *page = g_string_new(text);
    rewrite(page, "commands", write_commands);
    rewrite(page, "options", write_options);
    rewrite(page, "keys", write_keys);
    return page;
}

TEST(the_man_page_follows_the_tables)
{
    g_autofree char *text = read_page();
    g_autoptr(GString) page = updated_page();
    if (strcmp(text, page->str) != 0)
        fail_msg("man/mlpscope.1 is out of date: run make update-man");
}

int main(int count, char **arguments)
{
    if (count == 2 && strcmp(arguments[1], "--update") == 0) {
        g_autoptr(GString) page = updated_page();
        return !g_file_set_contents(source_path("man/mlpscope.1"), page->str, -1, NULL);
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_man_page_follows_the_tables)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
