// Takes passwords and tokens out of what goes into a bundle.
#pragma once

#include "model/event.h"
#include "model/round.h"
#include "store/event_codec.h"

#include <QSet>

#include <functional>
#include <vector>

class QIODevice;

namespace shakedown::qa::bundle {

/// As it is made, it knows only the shapes of secrets: a URL's password, a forge's token.
class Secrets {
public:
    /// The values of this process's variables that look secret.
    void learnFromEnvironment();
    /// The values of all variables that the user gave a run, and of any others that look secret.
    void learnFrom(const std::vector<Event>& events);

    /// The values after secret names in its checks and entries, as in `--token=abc`.
    void learnFromPlan(const Round& round);

    /// Forgets where a value stands without its name, since there it may be a word of the plan.
    void forgetBareValues();

    /// With `***` for each.
    [[nodiscard]] QString hiddenIn(const QString& text) const;
    [[nodiscard]] StoredEvent hiddenIn(const StoredEvent& record) const;

    /// Hands `size` bytes of `log` to `sink`, with a star for each byte of a secret, since events
    /// point into a log by offset. False if it cannot read that many.
    bool copyHiding(QIODevice& log, qint64 size,
                    const std::function<void(QByteArrayView)>& sink) const;

    /// Whether the value of a variable of this name is withheld.
    [[nodiscard]] bool withholds(const QString& name, const QString& value) const;

private:
    void learn(const QString& name, const QString& value);
    /// The start and length of each, in no order.
    [[nodiscard]] QList<std::pair<qsizetype, qsizetype>> placesIn(const QByteArray& bytes) const;

    QSet<QString> m_usersNames;
    QMap<QByteArray, qsizetype> m_needles; ///< Each with the length of its start that may stay.
};

/// With the secrets hidden that its checklist and entries show by themselves. So it is the same on
/// every machine, and hiding them again changes nothing.
Round withoutSecretsInPlan(const Round& round);

} // namespace shakedown::qa::bundle
