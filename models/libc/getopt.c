/* getopt as GNU has it: operands are moved after the options, unless the list starts with + or -. */
#include <cupel_libc.h>

MODEL char *optarg = NULL;
MODEL int optind = 1;
MODEL int opterr = 1;
MODEL int optopt = '?';

struct option {
  const char *name;
  int argument;
  int *flag, value;
};

enum { NONE, REQUIRED, OPTIONAL };

static char *letters;         /* what is left of a group such as -abc */
static int operands, skipped; /* the operands that were passed over start here, and are this many */

static bool is_option(const char *word) { return word[0] == '-' && word[1] != 0; }

/* Moves the words that have been taken since the skipped operands to before them. */
static void gather(char **argv) {
  for (; skipped > 0 && operands + skipped < optind; operands++) {
    char *taken = argv[operands + skipped];
    for (int i = operands + skipped; i > operands; i--)
      argv[i] = argv[i - 1];
    argv[operands] = taken;
  }
  if (skipped == 0)
    operands = optind;
}

static int missing_argument(const char *list, int option) {
  optopt = option;
  return *list == ':' ? ':' : '?';
}

static int take_letter(int argc, char **argv, const char *list) {
  char letter = *letters++;
  const char *entry = letter == ':' || letter == ';' ? NULL : strchr(list, letter);
  optind += *letters == 0;
  if (!entry)
    return optopt = letter, '?';
  if (entry[1] != ':')
    return letter;
  char *rest = letters;
  letters = NULL;
  if (*rest)
    optarg = rest, optind++;
  else if (entry[2] != ':' && optind == argc)
    return missing_argument(list, letter);
  else if (entry[2] != ':')
    optarg = argv[optind++];
  return letter;
}

/* A name may be shortened while it stays unambiguous. */
static const struct option *find_long(const struct option *options, const char *name, size_t length) {
  const struct option *found = NULL;
  bool ambiguous = false;
  for (const struct option *o = options; o->name; o++) {
    if (strncmp(o->name, name, length) != 0)
      continue;
    if (o->name[length] == 0)
      return o;
    ambiguous |= found && (found->argument != o->argument || found->flag != o->flag || found->value != o->value);
    found = found ? found : o;
  }
  return ambiguous ? NULL : found;
}

static int take_long(int argc, char **argv, const char *list, const struct option *options, int *index) {
  char *name = argv[optind++] + 2, *equals = strchr(name, '=');
  const struct option *o = find_long(options, name, equals ? (size_t)(equals - name) : strlen(name));
  if (!o || (equals && o->argument == NONE))
    return optopt = o ? o->value : 0, '?';
  if (equals)
    optarg = equals + 1;
  else if (o->argument == REQUIRED && optind == argc)
    return missing_argument(list, o->value);
  else if (o->argument == REQUIRED)
    optarg = argv[optind++];
  if (index)
    *index = o - options;
  return o->flag ? (*o->flag = o->value, 0) : o->value;
}

static int next(int argc, char **argv, const char *list, const struct option *options, int *index, char order) {
  if (*list == '+' || *list == '-')
    order = *list++;
  optarg = NULL;
  if (optind == 0)
    optind = 1, letters = NULL, skipped = 0;
  if (letters && *letters)
    return take_letter(argc, argv, list);
  gather(argv);
  for (; !order && optind < argc && !is_option(argv[optind]); optind++)
    skipped++;
  if (optind >= argc || strcmp(argv[optind], "--") == 0) {
    optind += optind < argc;
    gather(argv);
    optind = operands, skipped = 0;
    return -1;
  }
  if (!is_option(argv[optind]))
    return order == '-' ? (optarg = argv[optind++], 1) : -1;
  if (options && argv[optind][1] == '-')
    return take_long(argc, argv, list, options, index);
  letters = argv[optind] + 1;
  return take_letter(argc, argv, list);
}

MODEL int getopt(int argc, char **argv, const char *list) { return next(argc, argv, list, NULL, NULL, 0); }
MODEL int __posix_getopt(int argc, char **argv, const char *list) { return next(argc, argv, list, NULL, NULL, '+'); }

MODEL int getopt_long(int argc, char **argv, const char *list, const struct option *options, int *index) {
  return next(argc, argv, list, options, index, 0);
}
