// One command's arguments, read strictly: what is not understood is an Error.
#pragma once

#include "model/error.h"
#include "model/run_request.h"

#include <QCommandLineParser>

namespace shakedown::cli {

Error usageError(const QString& summary);

class Arguments {
public:
    /// `words` start with the command's name. An operand in square brackets may be left out, and
    /// a last one that ends in three dots may be repeated.
    Arguments(const QStringList& words, const QStringList& operands,
              const QList<QCommandLineOption>& options);

    [[nodiscard]] bool json() const { return m_parser.isSet("json"); }
    [[nodiscard]] bool has(const QString& option) const {
        return m_known.contains(option) && m_parser.isSet(option);
    }
    [[nodiscard]] QString operand() const { return m_parser.positionalArguments().value(0); }
    [[nodiscard]] QStringList operands() const { return m_parser.positionalArguments(); }

    /// Throws if the option is given twice or is empty, as an unset shell variable makes it.
    [[nodiscard]] QString value(const QString& option, const QString& whenAbsent = {}) const;

    /// Above 0, or 0 if the option is absent.
    [[nodiscard]] double positiveNumber(const QString& option, double most) const;
    [[nodiscard]] int count(const QString& option, int most, int whenAbsent = 0) const;
    [[nodiscard]] QStringList values(const QString& option) const;
    [[nodiscard]] Variables variables(const QString& option) const;
    /// By dependency. A folder comes back as an absolute path.
    [[nodiscard]] Variables choices(const QString& option) const;

private:
    QCommandLineParser m_parser;
    QStringList m_known; ///< An option that the command does not take is never given.
};

QList<QCommandLineOption> runOptions();
RunRequest runRequestFrom(const Arguments& arguments);

} // namespace shakedown::cli
