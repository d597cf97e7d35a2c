// An SQLite file opened through Qt Sql, under a name of its own. Private to this folder.
#pragma once

#include <QSqlDatabase>
#include <QUuid>

namespace shakedown {

class Connection {
public:
    /// Not open yet.
    Connection(const QString& file, const QString& options)
        : m_database(QSqlDatabase::addDatabase("QSQLITE", QUuid::createUuid().toString())) {
        m_database.setDatabaseName(file);
        m_database.setConnectOptions("QSQLITE_BUSY_TIMEOUT=30000;" + options);
    }

    /// Its queries must be gone by now.
    ~Connection() {
        const QString name = m_database.connectionName();
        m_database = {};
        QSqlDatabase::removeDatabase(name);
    }

    Q_DISABLE_COPY_MOVE(Connection)

    QSqlDatabase& database() { return m_database; }

private:
    QSqlDatabase m_database;
};

} // namespace shakedown
