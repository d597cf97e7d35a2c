#include "jobs/checklist/bundle_secrets.h"

#include "ci/logs/allowance.h"
#include "formats/json.h"
#include "store/round_codec.h"

#include <QIODevice>
#include <QProcessEnvironment>
#include <QRegularExpression>

#include <algorithm>

namespace shakedown::qa::bundle {
namespace {

/// A shorter value would be found by chance all over a log, so it is hidden only after its name.
constexpr qsizetype shortestBareSecret = 6;

/// An option's name has hyphens where a variable's has underscores.
bool isSecretVariable(QString name, const QString& value) {
    return cilog::looksSecret(name.replace('-', '_'), value);
}

bool holdsVariables(const std::string& key) {
    return key == "environment" || key == "defines" || key == "outputs";
}

using VariableSink = std::function<void(const QString& name, const QString& value)>;

/// Each `NAME=value` with a secret name in an argument or a shell's line. An option that is a whole
/// argument takes all the rest of it. A value that starts with `$` only refers to a secret.
void visitSecretAssignments(const QString& text, const VariableSink& sink) {
    static const QRegularExpression assignment(
        R"re((?|\A(-[\w-]+)=(?=(.+))|(?<![\w-])([\w-]+)=(?=("[^"]*"|'[^']*'|[^\s"';&|]+))))re");
    static const QRegularExpression reference(R"(\A"?\$[\w{(])");
    for (const QRegularExpressionMatch& match : assignment.globalMatch(text)) {
        if (isSecretVariable(match.captured(1), {}) && !match.captured(2).contains(reference)) {
            sink(match.captured(1), match.captured(2));
        }
    }
}

void visitTexts(const Json& value, const std::function<void(const QString&)>& sink) {
    if (value.is_string()) {
        sink(value.get<QString>());
    } else if (value.is_structured()) {
        for (const Json& inner : value) {
            visitTexts(inner, sink);
        }
    }
}

void visitVariables(const Json& value, const VariableSink& sink) {
    if (!value.is_structured()) {
        return;
    }
    for (const auto& [key, inner] : value.items()) {
        if (holdsVariables(key) && inner.is_object()) {
            for (const auto& [name, text] : inner.get<Variables>().toStdMap()) {
                sink(name, text);
            }
        } else if (key == "arguments" && inner.is_array()) {
            // As in `--api-token=…` and `-DAPI_KEY=…`.
            for (const QString& word : inner.get<QStringList>().filter("=")) {
                sink(word.section('=', 0, 0), word.section('=', 1));
                visitSecretAssignments(word, sink);
            }
        } else {
            visitVariables(inner, sink);
        }
    }
}

/// A secret that is spelled like a status or a log's name must not make the record unreadable.
bool isStructural(const std::string& key, const QString& text) {
    static const QRegularExpression word(R"(\A[a-z0-9_-]*\z)");
    static const QStringList names{"id", "time", "log", "file", "commit"};
    static const QStringList prose{"message", "expected", "actual", "value", "text", "detail"};
    const QString name = QString::fromStdString(key);
    return names.contains(name) || (!prose.contains(name) && text.contains(word));
}

void hideWithin(Json& value, const Secrets& secrets, bool areVariables) {
    for (const auto& [key, inner] : value.items()) {
        if (inner.is_structured()) {
            hideWithin(inner, secrets, holdsVariables(key));
        } else if (inner.is_string()) {
            const auto text = inner.get<QString>();
            if (areVariables && secrets.withholds(QString::fromStdString(key), text)) {
                inner = "***";
            } else if (areVariables || value.is_array() || !isStructural(key, text)) {
                inner = secrets.hiddenIn(text);
            }
        }
    }
}

} // namespace

bool Secrets::withholds(const QString& name, const QString& value) const {
    return !value.isEmpty() && (m_usersNames.contains(name) || isSecretVariable(name, value));
}

void Secrets::learn(const QString& name, const QString& value) {
    if (!withholds(name, value)) {
        return;
    }
    // As a log's command lines have it, for a POSIX shell and for PowerShell.
    for (const char* quote : {"'", R"('\'')", "''"}) {
        const QByteArray spelled = value.toUtf8().replace('\'', quote);
        for (const char* between : {"=", "} = '"}) {
            const QByteArray lead = name.toUtf8() + between;
            m_needles.insert(lead + spelled, lead.size());
        }
        if (value.size() >= shortestBareSecret && isSecretVariable(name, value)) {
            m_needles.insert(spelled, 0);
        }
    }
}

void Secrets::learnFromEnvironment() {
    const QProcessEnvironment own = QProcessEnvironment::systemEnvironment();
    for (const QString& name : own.keys()) {
        learn(name, own.value(name));
    }
}

void Secrets::learnFrom(const std::vector<Event>& events) {
    for (const Event& event : events) {
        QStringList names;
        if (const auto* start = std::get_if<RunStarted>(&event)) {
            names = start->request.environment.keys();
        } else if (const auto* fact = std::get_if<Fact>(&event);
                   fact != nullptr && fact->name == variablesFact) {
            names = fact->value.section(" (", 0, 0).split(", ");
        }
        m_usersNames += QSet(names.begin(), names.end());
    }
    for (const Event& event : events) {
        visitVariables(parseJson(encode(event).body.toUtf8()),
                       std::bind_front(&Secrets::learn, this));
    }
}

void Secrets::learnFromPlan(const Round& round) {
    const auto learnFromText = [this](const QString& text) {
        visitSecretAssignments(text, std::bind_front(&Secrets::learn, this));
    };
    // Not its matrix, which a bundle does not hold.
    const Round checks{.checklist = {.checks = round.checklist.checks}};
    visitTexts(parseJson(encodeDefinition(checks).toUtf8()), learnFromText);
    for (const MatrixEntry& entry : round.entries) {
        std::ranges::for_each(entry.fields, learnFromText);
    }
}

void Secrets::forgetBareValues() {
    m_needles.removeIf([](decltype(m_needles)::iterator needle) { return needle.value() == 0; });
}

QList<std::pair<qsizetype, qsizetype>> Secrets::placesIn(const QByteArray& bytes) const {
    static const QRegularExpression shapes(
        R"(://\K[^/\s]{1,2000}(?=@)|[?&](?i:[a-z_-]{0,20}(?:sig|signature|token))=\K[^&\s"']+|)"
        R"(\b(?:gh[pousr]_|github_pat_|glpat-|pypi-Ag|hf_(?=[A-Za-z]{30}))[\w-]{20,})");
    QList<std::pair<qsizetype, qsizetype>> places;
    // Latin-1 has a character for each byte, so that the offsets are the same.
    const QString text = QString::fromLatin1(bytes.constData(), bytes.size());
    for (const QRegularExpressionMatch& match : shapes.globalMatch(text)) {
        places.emplaceBack(match.capturedStart(), match.capturedLength());
    }
    for (const auto& [needle, kept] : m_needles.asKeyValueRange()) {
        for (qsizetype at = bytes.indexOf(needle); at >= 0;
             at = bytes.indexOf(needle, at + needle.size())) {
            places.emplaceBack(at + kept, needle.size() - kept);
        }
    }
    return places;
}

QString Secrets::hiddenIn(const QString& text) const {
    const QByteArray bytes = text.toUtf8();
    auto places = placesIn(bytes);
    if (places.isEmpty()) {
        return text;
    }
    std::ranges::sort(places);
    QByteArray hidden;
    qsizetype done = 0;
    for (const auto& [start, length] : std::as_const(places)) {
        if (start >= done) {
            hidden += bytes.mid(done, start - done) + "***";
        }
        done = std::max(done, start + length);
    }
    return QString::fromUtf8(hidden + bytes.mid(done));
}

StoredEvent Secrets::hiddenIn(const StoredEvent& record) const {
    Json body = parseJson(record.body.toUtf8());
    hideWithin(body, *this, false);
    return {record.kind, jsonText(body)};
}

bool Secrets::copyHiding(QIODevice& log, qint64 size,
                         const std::function<void(QByteArrayView)>& sink) const {
    constexpr qint64 blockSize = 1 << 20;
    // The end of each block is held back, as a secret may go on in the next.
    qsizetype overlap = 4096;
    for (auto needle = m_needles.keyBegin(); needle != m_needles.keyEnd(); ++needle) {
        overlap = std::max(overlap, needle->size());
    }
    QByteArray plain;
    QByteArray hidden;
    for (qint64 left = size; left > 0;) {
        const QByteArray block = log.read(std::min(left, blockSize));
        if (block.isEmpty()) {
            return false;
        }
        left -= block.size();
        plain += block;
        hidden += block;
        for (const auto& [start, length] : placesIn(plain)) {
            std::fill_n(hidden.begin() + start, length, '*');
        }
        const qsizetype ready = std::max<qsizetype>(plain.size() - (left > 0 ? overlap : 0), 0);
        sink(QByteArrayView(hidden).first(ready));
        plain.remove(0, ready);
        hidden.remove(0, ready);
    }
    return true;
}

Round withoutSecretsInPlan(const Round& round) {
    Secrets secrets;
    secrets.learnFromPlan(round);
    secrets.forgetBareValues();
    Round hidden = round;
    hidden.checklist =
        decodeDefinition(secrets.hiddenIn(StoredEvent{{}, encodeDefinition(round)}).body).checklist;
    hidden.checklist.matrix = {}; // The entries say the same.
    for (qsizetype i = 0; i < round.checklist.checks.size(); ++i) {
        hidden.checklist.checks[i].name = round.checklist.checks[i].name; // Results refer to it.
    }
    for (MatrixEntry& entry : hidden.entries) {
        for (auto field = entry.fields.begin(); field != entry.fields.end(); ++field) {
            const QString plain = secrets.hiddenIn(*field);
            const bool whole = !plain.contains("***") && secrets.withholds(field.key(), plain);
            *field = whole ? "***" : plain;
        }
    }
    return hidden;
}

} // namespace shakedown::qa::bundle
