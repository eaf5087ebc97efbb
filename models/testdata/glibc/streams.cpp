#include "compare.h"
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>

using namespace std;

template <class T> static void writes(T value) {
  static const ios::fmtflags styles[] = {ios::dec, ios::hex | ios::showbase | ios::internal | ios::scientific, ios::oct | ios::left | ios::showbase | ios::fixed,
                                         ios::showpos | ios::internal | ios::boolalpha | ios::showpoint, ios::hex | ios::uppercase};
  ostringstream out;
  for (auto style : styles)
    out.flags(style), out << value << '|' << setw(9) << setfill('*') << setprecision(3) << value << endl;
  SAME(text(out.str().c_str())), SAME(out.tellp());
}

static uint64_t number(long double x) { return real(x); }
static uint64_t number(const string &s) { return text(s.c_str()); }

template <class T> static void reads(const char *input, ios::fmtflags style, T value) {
  istringstream in(input);
  in.flags(style | ios::skipws);
  in >> value, SAME(number(value)), SAME(in.rdstate()), in.clear(), SAME(in.tellg());
}

static void lines(const char *input) {
  char word[6] = "?";
  string line = "?";
  stringstream in(input);
#define DOES(...) (in.clear(), in.seekg(0), __VA_ARGS__, SAME(in.rdstate()), SAME(in.gcount()), SAME(text(word)), SAME(number(line)), in.clear(), SAME(in.tellg()))
  DOES(in.getline(word, 4)), DOES(in.get(word, 4, 'c')), DOES(in >> setw(3) >> word), DOES(in >> setw(2) >> line), DOES(getline(in, line));
  DOES(in.ignore(2)), DOES(in.ignore(9, '\n')), DOES(in >> ws), DOES(in.read(word, 3)), DOES(in.get(), in.unget(), in.peek());
  ostringstream copy;
  copy << in.rdbuf(), copy.put('x').write("yz", 2).flush(), SAME(number(copy.str())), SAME(copy.rdstate());
}

int main() {
  writes(0), writes(-42), writes(255u), writes(short(-1)), writes(-(1LL << 40)), writes(true), writes(2.5), writes(-1e-7f), writes(1e10L);
  writes("ab"), writes(string("cd")), writes('e'), writes((void *)0x1f), writes((void *)0);
  for (const char *input : {"", " ", "-", "1", " -12 x", "+0x1F", "017", "70000", "99999999999999999999", "1.5e2,", "1e", "1e99", "true", "fals"}) {
    reads(input, ios::dec, 7), reads(input, ios::hex, 7L), reads(input, {}, 7u), reads(input, ios::oct, short(7)), reads(input, ios::dec, (unsigned short)7);
    reads(input, ios::dec, 7.f), reads(input, ios::dec, 7.), reads(input, ios::dec, true), reads(input, ios::boolalpha, true), reads(input, {}, '7'), reads(input, {}, string("7"));
  }
  for (const char *input : {"", "ab", "abc", "abc\nd", " \n a", "abcdef"})
    lines(input);
  try {
    istringstream in("x");
    int n;
    in.exceptions(ios::failbit), in >> n;
  } catch (const ios::failure &error) {
    SAME(text(error.what()));
  }
  SAME(cout.flags()), SAME(cerr.flags()), SAME(clog.precision()), SAME(cout.fill()), SAME(cin.tie() == &cout), SAME(cout.widen('a')), SAME(cin.iword(ios::xalloc()));
  SAME(toupper('a', locale())), SAME(isspace('\t', locale::classic())), SAME(number(cout.getloc().name())), SAME(ios::sync_with_stdio());
  cout << "a" << 1 << 2.5 << endl, MAY(cout.rdstate()), MAY((cin.get(), cin.rdstate()));

  int n = 0;
  char bytes[4];
  string word, line;
  ofstream out("data");
  MAY(out.is_open()), out << "12 ab\nline\nxyz", out.close(), MAY(out.rdstate()), MAY(ifstream("missing").fail());
  ifstream in("data");
  ifstream again("data");
  MAY(again.is_open()), again.getline(bytes, 4), MAY(again.rdstate()), MAY(again.gcount()), MAY(bytes[2]), again.clear();
  again.getline(bytes, 4), MAY(again.rdstate()), MAY(again.gcount()), MAY(bytes[2]);
  MAY(in.is_open()), in >> n >> setw(3) >> word, MAY(in.rdstate()), MAY(n), MAY(word.size()), MAY(word[1]), MAY(in.get());
  getline(in, line), MAY(in.rdstate()), MAY(line.size()), in.read(bytes, 4), MAY(in.gcount()), MAY(bytes[2]), MAY(in.rdstate());
}
