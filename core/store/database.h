// One thread's connection to the run database, at the current schema. Private to this folder.
#pragma once

#include <QSqlDatabase>
#include <QSqlQuery>
#include <QVariant>

#include <functional>
#include <map>

namespace shakedown {

class Database {
public:
    /// Creates or upgrades `home`/runs.sqlite. Refuses, unchanged, one from a newer version.
    explicit Database(const QString& home);
    Q_DISABLE_COPY_MOVE(Database)
    ~Database() = default;

    /// The result is valid until the same statement runs again.
    QSqlQuery& run(const QString& statement, const QVariantList& values = {});

    /// Keeps all that `work` writes, or none of it if it throws. Other writers wait.
    void transact(const std::function<void()>& work);

private:
    /// Qt wants a connection removed after all else that refers to it, so this comes first.
    struct Connection {
        Connection();
        ~Connection();
        Q_DISABLE_COPY_MOVE(Connection)

        QString name;
    };

    int version();
    void migrate();
    [[noreturn]] void fail(const QString& why) const;

    Connection m_connection;
    QSqlDatabase m_database;
    std::map<QString, QSqlQuery> m_prepared;
};

} // namespace shakedown
