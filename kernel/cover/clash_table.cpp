#include "clash_table.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace dovetile {

// Sets all that concerns fillers, and returns for each item whether it is the one that counts holes.
std::vector<char> ClashTable::find_fillers() {
  const Matrix& m = *matrix;
  const auto once = [&](int item) { return m.items[item].least == 1 && m.items[item].most == 1; };
  const auto last_item = [&](int option) { return m.option(option).end()[-1].item; };
  // The item that counts holes is the last of the last option. All its users must be fillers, of unlike
  // items.
  int counter = m.options() ? last_item(m.options() - 1) : -1;
  filler_of.assign(m.items.size(), -1);
  for (int option = 0; option < m.options() && counter >= 0; ++option) {
    const Span<Entry> uses = m.option(option);
    if (std::none_of(uses.begin(), uses.end(), [&](const Entry& entry) { return entry.item == counter; }))
      continue;
    const int item = uses.first->item;
    if (uses.size() == 2 && item != counter && once(item) && filler_of[item] < 0 && uses.last[-1].use == 1) {
      filler_of[item] = option;
      ++most_holes;
    } else {
      filler_of.assign(m.items.size(), counter = -1);
      most_holes = 0;
    }
  }
  plugs.resize(m.options());
  std::vector<char> counts_holes(m.items.size());
  if (counter >= 0) {
    counts_holes[counter] = true;
    holes = m.items[counter];
    for (int option = 0; option < m.options(); ++option)
      for (const Entry& entry : m.option(option)) plugs[option] += filler_of[entry.item] >= 0;
  }
  for (int option = 0; option < m.options(); ++option)
    if (const int item = last_item(option); m.option(option).size() == 1 && once(item) && filler_of[item] < 0)
      filler_of[item] = option;
  return counts_holes;
}

std::shared_ptr<ClashTable> ClashTable::make(std::shared_ptr<const Matrix> matrix, std::size_t bytes) {
  const Matrix& m = *matrix;
  const std::size_t most_words = bytes / sizeof(Word), size = m.options();
  if (m.weighted || size > kMostRanked || size * words_for(size) > most_words) return nullptr;
  auto made = std::make_shared<ClashTable>();
  ClashTable& t = *made;
  t.matrix = std::move(matrix);
  const std::vector<char> counts_holes = t.find_fillers();
  Numbering& all = t.all;
  std::vector<Ids> users(m.items.size());
  std::map<std::pair<int, int>, Ids> sharers;  // by item and colour
  std::size_t smallest = m.items.size() + 1;
  for (int option = 0; option < m.options(); ++option) {
    if (t.filler_of[m.option(option).first->item] == option) continue;
    const int number = static_cast<int>(all.options.size());
    std::size_t uses = 0;
    for (const Entry& entry : m.option(option)) {
      users[entry.item].push_back(number);
      if (entry.use < 0) sharers[{entry.item, entry.use}].push_back(number);
      uses += entry.use > 0;
    }
    smallest = std::min(smallest, uses);
    all.options.push_back(option);
  }
  const std::size_t words = all.words = std::max<std::size_t>(1, words_for(all.options.size()));

  // Of the items with the same users one is enough, and large pieces have many such.
  Ids columns, counters, exclusive;
  const auto by_users = [&](int one, int other) { return users[one] < users[other]; };
  std::set<int, decltype(by_users)> known_columns(by_users), known_exclusive(by_users);
  std::size_t room = 0;
  for (int item = 0; item < static_cast<int>(m.items.size()); ++item) {
    const Item& range = m.items[item];
    const int ways = static_cast<int>(users[item].size());
    room += std::min(range.most, ways);
    if (counts_holes[item]) continue;
    if (range.most > 1) {
      if (range.least || range.most < ways) counters.push_back(item);
      continue;
    }
    if (range.least && t.filler_of[item] < 0 && known_columns.insert(item).second) columns.push_back(item);
    if (ways > 1 && (m.coloured || known_exclusive.insert(item).second)) exclusive.push_back(item);
  }
  const std::size_t depth = (smallest ? std::min(size, room / smallest) : size) + words;
  const std::size_t sets = columns.size() + counters.size();
  if (sets > kMostRanked || (sets + words) * (depth + words) > most_words / 8) return nullptr;

  all.columns = whole_blocks(t.real_columns = columns.size());
  all.users.resize(all.columns * words);
  for (std::size_t c = 0; c < columns.size(); ++c)
    for (int user : users[columns[c]])
      all.users[column_start(c, words) + user / 64 * kLanes] |= Word{1} << user % 64;
  all.counted.resize(counters.size() * words);
  for (std::size_t k = 0; k < counters.size(); ++k) {
    t.counters.push_back(m.items[counters[k]]);
    for (int user : users[counters[k]]) set_bit(&all.counted[k * words], user);
  }

  all.rows.assign(all.options.size() * words, ~Word{0});
  t.work = 30 * m.entries.size() + 2 * all.rows.size();
  const ClashLoops& loops = clash_loops();
  std::vector<Word> rivals(words);
  std::vector<char> coloured(all.options.size());
  for (int item : exclusive) {
    const std::size_t first = users[item].front() / 64, span = users[item].back() / 64 + 1 - first;
    const auto rule_out = [&](int user) {
      loops.subtract(&all.rows[user * words + first], &rivals[first], span);
    };
    for (int user : users[item]) set_bit(rivals.data(), user);
    for (auto same = sharers.lower_bound({item, INT32_MIN}); same != sharers.lower_bound({item, 0}); ++same) {
      for (int user : same->second) clear_bit(rivals.data(), user), coloured[user] = true;
      for (int user : same->second) rule_out(user);
      for (int user : same->second) set_bit(rivals.data(), user);
    }
    for (int user : users[item])
      if (!std::exchange(coloured[user], false)) rule_out(user);
    std::fill_n(&rivals[first], span, 0);
    t.work += users[item].size() * span / 3;
  }
  for (std::size_t option = 0; option < all.options.size(); ++option)
    set_bit(&all.rows[option * words], option);
  return made;
}

bool ClashTable::names_filler(const Ids& ids) const {
  return std::any_of(ids.begin(), ids.end(), [&](int id) {
    const int option = matrix->number_of(id);
    return option >= 0 && filler_of[matrix->option(option).first->item] == option;
  });
}

Ids ClashTable::fillers_for(const Ids& options) const {
  Ids unused = filler_of, ids;
  for (int option : options)
    for (const Entry& entry : matrix->option(option)) unused[entry.item] = -1;
  for (int filler : unused)
    if (filler >= 0) ids.push_back(matrix->ids[filler]);
  return ids;
}

}  // namespace dovetile
