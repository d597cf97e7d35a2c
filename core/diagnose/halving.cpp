#include "diagnose/halving.h"

namespace shakedown {
namespace {

struct Halving {
    using Tests = QList<TestId>;

    const std::function<bool(const Tests&)>& suffice;
    int questionsLeft = 64;

    /// The part of `open` that is needed between `before` and `after`.
    Tests narrow(const Tests& before, const Tests& open, const Tests& after) {
        if (open.size() < 2 || questionsLeft < 2) {
            return open;
        }
        const Tests first = open.first(open.size() / 2);
        const Tests second = open.sliced(first.size());
        for (const Tests& half : {second, first}) {
            --questionsLeft;
            if (suffice(before + half + after)) {
                return narrow(before, half, after);
            }
        }
        const Tests ofFirst = narrow(before, first, second + after);
        return ofFirst + narrow(before + ofFirst, second, after);
    }
};

} // namespace

QList<TestId> fewestThatSuffice(const QList<TestId>& tests,
                                const std::function<bool(const QList<TestId>&)>& suffice) {
    return Halving{suffice}.narrow({}, tests, {});
}

} // namespace shakedown
