#include "reports/spreadsheet_text.h"

#include "reports/quoted_output.h"

#include <QLocale>
#include <QRegularExpression>
#include <QSet>

namespace shakedown::report {
namespace {

/// The words that can be part of a date, time or amount. Excel takes any start of a month's name.
QSet<QString> wordsOfValues() {
    QSet<QString> words{"am", "pm", "st", "nd", "rd", "th", "usd", "eur", "gbp", "chf", "kr"};
    for (const QLocale& locale : {QLocale::c(), QLocale::system()}) {
        for (int number = 1; number <= 12; ++number) {
            for (const QString& name :
                 {locale.monthName(number), locale.monthName(number, QLocale::ShortFormat),
                  locale.dayName(number)}) {
                for (qsizetype length = 3; length <= name.size(); ++length) {
                    words << name.left(length).toLower();
                }
            }
        }
    }
    return words;
}

bool mayBeValue(const QString& text) {
    static const QRegularExpression truth(R"(^\s*(true|false)\s*$)",
                                          QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression digit(R"(\p{N})");
    static const QRegularExpression word(R"(\p{L}{2,})");
    static const QSet<QString> known = wordsOfValues();
    if (!text.contains(digit)) {
        return text.contains(truth);
    }
    for (const QRegularExpressionMatch& match : word.globalMatch(text)) {
        if (!known.contains(match.captured().toLower())) {
            return false;
        }
    }
    return true;
}

} // namespace

QString spreadsheetText(const QString& text, QChar separator) {
    static const QRegularExpression active(R"(^\s*[-=+@#'＝＋－＠]|^[\t\r\n])");
    // A spreadsheet that expects the other separator ignores the quotes, and starts cells here.
    static const QRegularExpression afterSemicolon(R"(([;\t\r\n])(?="*[-=+@]))");
    static const QRegularExpression afterComma(R"(([,\t\r\n])(?="*[-=+@]))");
    QString safe = printable(text);
    const bool guarded = safe.contains(active) || mayBeValue(safe);
    safe.replace(separator == ',' ? afterSemicolon : afterComma, R"(\1')");
    return guarded ? "'" + safe : safe;
}

} // namespace shakedown::report
