// Writing a record as CSV, with quotes only where they are needed, and reading it back gives the
// same fields.
// expect: verified
// large: -DSIZE=30
#include <algorithm>
#include <cassert>
#include <string>
#include <vector>

#ifndef SIZE
#define SIZE 3
#endif

extern "C" char nondet_char();
extern "C" bool nondet_bool();

using Record = std::vector<std::string>;

static std::string write_record(const Record &record) {
  std::string line;
  for (const std::string &field : record) {
    if (&field != &record.front()) line += ',';
    bool quoted = std::any_of(field.begin(), field.end(), [](char c) { return c == ',' || c == '"' || c == '\n'; });
    if (quoted) line += '"';
    for (char c : field) line.append(c == '"' ? 2 : 1, c);
    if (quoted) line += '"';
  }
  return line;
}

static Record read_record(const std::string &line) {
  Record record(1);
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); i++) {
    if (line[i] == ',' && !quoted) record.emplace_back();
    else if (line[i] != '"') record.back() += line[i];
    else if (quoted && line[i + 1] == '"') record.back() += line[i++];
    else quoted = !quoted;
  }
  return record;
}

int main() {
  Record record(1);
  for (int i = 0; i < SIZE; i++) {
    if (nondet_bool()) record.emplace_back();
    else record.back() += nondet_char();
  }
  assert(read_record(write_record(record)) == record);
}
