// The nine ways to cut a boundary that make a shape tile isohedrally (Heesch and Kienzle).
//
// Below, T and T' are runs that fit by sliding, P is a palindrome, R a fold of less than half a turn, and G
// and G' fit by a glide reflection. Runs may be empty.
//
//   translation   T1 T2 T3 T1' T2' T3'                     (Beauquier and Nivat)
//   half turn     T P P T' P P                             (Conway)
//   rotation      three folds whose angles make a turn     (P R90 R90, R120 R120 R120, P R120 R60)
//   glide         T G G' T' P P,  T G1 G1' T' G2 G2'
//   parallel      T G1 G2 T' G2' G1'                       with parallel axes
//   crossed       P G1 P G2 G1' G2'                        with axes at right angles
#pragma once

#include "plane/boundary.hpp"

namespace dovetile::plane {

// Tries the criteria in that order, one first run at a step.
class Criteria {
 public:
  enum Criterion { kTranslation, kHalfTurn, kRotation, kGlide, kParallel, kCrossed, kEnd };

  // Stops short of the criterion `end`.
  Criteria(const Boundary& boundary, Criterion end) : boundary_(boundary), end_(end) {}

  bool finished() const { return criterion_ >= end_; }
  Criterion criterion() const { return static_cast<Criterion>(criterion_); }
  void step(Work& work);

  // For each cut found, the poses of neighbours that generate the tiling's symmetries. Steps add to it: every
  // cut for translation, and at most one for the others.
  std::vector<std::vector<Pose>> cuts;

 private:
  void translation(Run first, Work& work);
  void half_turn(Run first, Work& work);
  void rotation(Run first, Work& work);
  void glide(int start, Work& work);
  void parallel(Run slide, Work& work);
  void crossed(Run first, Work& work);

  bool close(Run side, bool glides, Work& work);
  bool is_palindrome(Run run) const { return boundary_.fold_angle(run) == boundary_.half_turn(); }
  void add_fold(Run run);
  void add_slide(Run run, int to);
  void add_glide(Run run, int to);

  const Boundary& boundary_;
  Criterion end_;
  int criterion_ = kTranslation;
  int next_ = 0;
};

}  // namespace dovetile::plane
