// One shape's class, with the evidence for it.
#pragma once

#include <optional>

#include "plane/criteria.hpp"
#include "plane/searches.hpp"

namespace dovetile::plane {

enum Kind { kHoles, kTranslation, kHalfTurn, kIsohedral, kAnisohedral, kNonTiler, kUnknown };

// How far to go. Each goal but the first includes those before it.
enum Goal {
  kLattices,  // every cut of the boundary for translation, and nothing else
  kWords,     // the criteria on the boundary; a shape that meets none is unknown
  kClass,
  kHeesch,
};

class Classifier {
 public:
  // A shape that is not connected has no boundary word: if it has any periodic tiling, that is "anisohedral".
  Classifier(const Grid& grid, Cells shape, Goal goal, bool connected);
  Classifier(const Classifier&) = delete;

  // Works until `work` reaches `limit`, or the end.
  void advance(Work& work, Work limit);
  bool finished() const { return stage_ == kFinished; }

  // Poses act on the shape as it was given, and each list of tiles begins with the shape itself.
  struct Tile {
    Pose pose;
    int corona;
  };
  Kind kind = kUnknown;  // it stays so if the shape is too large for the tables
  std::vector<std::vector<Pose>> cuts;
  Lattice lattice;
  std::vector<Tile> patch, with_holes, without_holes;

 private:
  enum Stage { kTrace, kCriteria, kTables, kSearch, kCoronas, kFinished };

  Stage trace(Work& work);
  Stage try_criteria(Work& work);
  Stage make_tables(Work& work);
  Stage search(Work& work);
  Stage count_coronas(Work& work);
  std::vector<Tile> as_given(const std::vector<Surround::Tile>& tiles) const;

  const Grid& grid_;
  Cells shape_;
  Goal goal_;
  Stage stage_;
  std::optional<Boundary> boundary_;
  std::optional<Criteria> criteria_;
  std::optional<Neighbours> neighbours_;
  std::optional<Refutation> refutation_;
  std::optional<Periods> periods_;
  std::optional<Coronas> coronas_;
  Work periods_due_ = 0;
};

}  // namespace dovetile::plane
