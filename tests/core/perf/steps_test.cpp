#include "perf/steps.h"
#include "support/suite.h"

#include <cmath>
#include <functional>
#include <numbers>
#include <random>

using namespace shakedown;

namespace {

/// The same numbers with every standard library, which its distributions do not promise.
class Dice {
public:
    double uniform() { return (static_cast<double>(m_engine()) + 0.5) / 4294967296.0; }

    double normal() {
        const double radius = std::sqrt(-2 * std::log(uniform()));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }

private:
    std::mt19937 m_engine{7};
};

using Shape = std::function<double(Dice&, int)>;
using Places = std::vector<std::size_t>;

Places placesIn(const std::vector<double>& values, double threshold = 0.02) {
    Places places;
    for (const Step& step : stepsIn(values, threshold)) {
        places.push_back(step.at);
    }
    return places;
}

/// Of 200 histories of this shape, those whose steps are exactly `wanted`.
int historiesWith(const Places& wanted, int length, const Shape& shape) {
    Dice dice;
    int count = 0;
    for (int trial = 0; trial < 200; ++trial) {
        std::vector<double> values;
        values.reserve(length);
        for (int i = 0; i < length; ++i) {
            values.push_back(shape(dice, i));
        }
        count += placesIn(values) == wanted ? 1 : 0;
    }
    return count;
}

double loud(Dice& dice, int /*run*/) {
    return 100 + 5 * dice.normal();
}

double outliers(Dice& dice, int /*run*/) {
    const double spike = dice.uniform() < 0.1 ? 30 : 0;
    return 100 + spike + dice.normal();
}

double twoModes(Dice& dice, int /*run*/) {
    const double mode = dice.uniform() < 0.3 ? 110 : 100;
    return mode + 0.5 * dice.normal();
}

double drift(Dice& dice, int run) {
    return 100 + 0.1 * run + dice.normal();
}

} // namespace

class StepsTest : public QObject {
    Q_OBJECT

private slots:
    void noiseIsNotMarked() {
        const QMap<QString, Shape> shapes{
            {"loud", loud}, {"outliers", outliers}, {"two modes", twoModes}, {"drift", drift}};
        for (const auto& [name, shape] : shapes.asKeyValueRange()) {
            for (const int length : {8, 100}) {
                const int marked = 200 - historiesWith({}, length, shape);
                qInfo("%s, %d runs: %d of 200 marked", qPrintable(name), length, marked);
                QVERIFY(marked <= 10);
            }
        }
    }

    void aStepIsMarkedOnceAtItsRun() {
        for (const auto& [size, least] : {std::pair(5.0, 170), {-10.0, 198}}) {
            const int found = historiesWith({50}, 100, [size = size](Dice& dice, int run) {
                return 100 + dice.normal() + (run >= 50 ? size : 0);
            });
            qInfo("%+.0f%% in noise of 1%%: %d of 200 found", size, found);
            QVERIFY(found >= least);
        }
    }

    void aRegressionAndItsFixAreTwoSteps() {
        QVERIFY(historiesWith({40, 50}, 100, [](Dice& dice, int run) {
                    return 100 + dice.normal() + (run >= 40 && run < 50 ? 15 : 0);
                }) >= 198);
    }

    void aStepNeedsThreeRunsAndTheThreshold() {
        QCOMPARE(placesIn({}), Places());
        QCOMPARE(placesIn({100, 100, 100, 100, 150, 150}), Places());
        QCOMPARE(placesIn({100, 100, 100, 104, 104, 104}), Places{3});
        QCOMPARE(placesIn({100, 100, 100, 104, 104, 104}, 0.05), Places());
        QCOMPARE(placesIn({0, 0, 0, -2, -2, -2}), Places{3});
    }

    void aSteadySlopeIsNoStep() {
        QCOMPARE(historiesWith({}, 40, [](Dice& /*dice*/, int run) { return 100.0 + 3 * run; }),
                 200);
    }
};

SHAKEDOWN_SUITE(StepsTest)
#include "steps_test.moc"
