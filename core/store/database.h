// One thread's connection to the run database, at the current schema. Private to this folder.
#pragma once

#include "process/shared_lock.h"
#include "store/connection.h"

#include <QSqlQuery>
#include <QVariant>

#include <functional>
#include <map>
#include <memory>

namespace shakedown {

/// A statement's result. QSqlQuery itself takes a row that it cannot read for the end of the rows.
class Rows : private QSqlQuery {
public:
    Rows(const QSqlDatabase& database, QString home);

    /// Throws if the row cannot be read.
    bool next();

    using QSqlQuery::finish;
    using QSqlQuery::isNull;
    using QSqlQuery::lastInsertId;
    using QSqlQuery::numRowsAffected;
    using QSqlQuery::record;
    using QSqlQuery::value;

private:
    friend class Database;

    QString m_home;
};

class Database {
public:
    /// Creates or upgrades `home`/runs.sqlite. Refuses, unchanged, one from a newer version, and
    /// sets a damaged one aside.
    explicit Database(QString home);
    Q_DISABLE_COPY_MOVE(Database)
    ~Database() = default;

    /// The result is valid until the same statement runs again.
    Rows& run(const QString& statement, const QVariantList& values = {});

    /// Keeps all that `work` writes, or none of it if it throws. Other writers wait.
    void transact(const std::function<void()>& work);

private:
    void open();
    void close();
    int version();
    void migrate();

    QString m_home;
    // Each of these must outlive the next.
    std::unique_ptr<SharedLock> m_users;
    std::unique_ptr<Connection> m_connection;
    std::map<QString, Rows> m_prepared;
};

} // namespace shakedown
