// The text of --help, made from the tables of commands and options.
#include "settings.h"

enum { HELP_COLUMN = 25 };

static void print_option(FILE *stream, const struct option *option) {
    int width = fprintf(stream, "  ");
    if (option->letter)
        width += fprintf(stream, "%s, ", option->letter);
    width += fprintf(stream, "%s", option->name);
    if (option->kind == OPTION_VALUE)
        width += fprintf(stream, " %s", option->placeholder);
    else if (option->kind != OPTION_FLAG)
        width += fprintf(stream, "[=%s]", option->placeholder);
    fprintf(stream, "%*s", WEFT_MAX(HELP_COLUMN - width, 1), "");
    for (const char *letter = option->help; *letter; letter++) {
        fputc(*letter, stream);
        if (*letter == '\n')
            fprintf(stream, "%*s", HELP_COLUMN, "");
    }
    fputc('\n', stream);
}

void help_print(FILE *stream, const struct command *topic) {
    unsigned shown = topic ? topic->bit : FOR_ALL;

    fputs("Usage:\n", stream);
    for (const struct command *each = commands; each->name; each++)
        if (each->bit & shown)
            fprintf(stream, "  weft %s %s [OPTIONS]\n      %s\n", each->name, each->operand,
                    each->summary);

    fputs("\nOptions:\n", stream);
    for (const struct option *each = all_options; each->name; each++)
        if (each->commands & shown)
            print_option(stream, each);

    fputs("\nExamples:\n", stream);
    for (const struct command *each = commands; each->name; each++)
        if (each->bit & shown)
            for (const char *const *example = each->examples; *example; example++)
                fprintf(stream, "  weft %s %s\n", each->name, *example);

    fputs("\nExit status: 0 solved or sound, 1 impossible or faulty, 2 bad input, 3 gave up.\n",
          stream);
}
