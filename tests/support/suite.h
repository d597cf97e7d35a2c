// Lets many QtTest classes share one executable. A suite is named after its file.
#pragma once

#include <QTest>

#include <functional>
#include <memory>

namespace shakedown {

bool addSuite(const char* file, const std::function<std::unique_ptr<QObject>()>& create);

/// Runs the suite that the first argument names, with a SHAKEDOWN_HOME of its own.
int runSuite(QStringList arguments);

} // namespace shakedown

#define SHAKEDOWN_SUITE(Class)                                                                     \
    static const bool added##Class =                                                               \
        shakedown::addSuite(__FILE__, [] { return std::make_unique<Class>(); });

/// Fails with both texts unless `text` holds `part`.
#define VERIFY_CONTAINS(text, part)                                                                \
    do {                                                                                           \
        const QString wholeText(text); /* NOLINT(performance-*): a reference could dangle */       \
        QVERIFY2(wholeText.contains(part), qPrintable(wholeText + "\n  lacks: " + (part)));        \
    } while (false)
