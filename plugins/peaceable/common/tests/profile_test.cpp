#include "../profile.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <truce/army_sizes.hpp>
#include <truce/random.hpp>

#include "../shape.hpp"

namespace truce::blobs {
namespace {

/// Three numbers from `least` to `most`, in order.
std::array<int, 3> ascending(int least, int most, Random& random) {
  std::array<int, 3> numbers{};
  for (int& number : numbers) number = least + random.below(most - least + 1);
  std::ranges::sort(numbers);
  return numbers;
}

ArmySizes drawn(const Shape& shape, int n) {
  ArmySizes armies;
  shape.labelling(n).for_each_queen(
      [&](int, int, Army army) { ++(army == kWhite ? armies.white : armies.black); });
  return armies;
}

ArmySizes reckoned(const Shape& shape, int n) {
  Profile profile(n);
  profile.measure(shape.frame);
  ArmySizes armies;
  for (int seam = 0; seam < 3; ++seam) armies += profile.share(seam, shape.seams[seam]);
  return armies;
}

TEST(Profile, CountsAnyShapeAsItIsDrawn) {
  Random random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const int n = 1 + random.below(40);
    const auto [a, b, c] = ascending(0, n, random);
    const Shape shape{.frame = {random.below(n + 1), a, b, c, random.below(2 * n) - n},
                      .seams = ascending(-3, (2 * n) + 3, random)};
    ASSERT_EQ(reckoned(shape, n), drawn(shape, n)) << "trial " << trial;
  }
}

TEST(Profile, DoesNotOverflowOnTheLargestBoard) {
  const int n = Profile::kMaxSize;
  const ArmySizes armies = reckoned(Shape::ideal(n), n);
  EXPECT_EQ(armies, drawn(Shape::ideal(n), n));
  EXPECT_NEAR(armies.value(), 7.0 * n * n / 48, n);
}

}  // namespace
}  // namespace truce::blobs
