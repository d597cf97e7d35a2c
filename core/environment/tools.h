// Programs that builds need: what Shakedown knows of each, and the copies that this machine has.
#pragma once

#include "model/requirement.h"

#include <QHash>

#include <memory>
#include <stop_token>

namespace shakedown {

/// An entry of resources/environment/tools.json. An unknown tool gets one with its name throughout.
struct ToolFacts {
    QString name;
    QString title;
    QStringList programs;
    QList<QStringList> questions; ///< Arguments that make it print its version, tried in turn.
    QString pattern;              ///< Captures the version, if that is not the first number.
    QStringList folders;          ///< Globs for where installers put it.
    QStringList rootVariables;    ///< Get the parent of its folder.
    QMap<Installer, QString> packages;
    QString page;
};

ToolFacts factsOfTool(const QString& name);

struct FoundTool {
    QString program;
    QString version; ///< Empty if it does not tell.
};

/// By program.
using ToolVersions = QHash<QString, QString>;

class ToolSearch {
public:
    /// `ownFolder` holds the tools that Shakedown has installed.
    ToolSearch(QString ownFolder, std::shared_ptr<ToolVersions> known, std::stop_token stop);

    /// The one that a build would start.
    std::optional<FoundTool> onPath(const ToolFacts& tool, const Variables& environment);

    /// In `folder` or its bin.
    std::optional<FoundTool> inFolder(const ToolFacts& tool, const QString& folder,
                                      const Variables& environment);

    /// Shakedown's own and those in the usual folders, newest first.
    QList<FoundTool> installedAside(const ToolFacts& tool, const Variables& environment);

    /// In each folder of the PATH, in order.
    QList<FoundTool> alongPath(const ToolFacts& tool, const Variables& environment);

    /// Asked away from any project, whose files could choose another version, or run.
    FoundTool identify(const ToolFacts& tool, const QString& program, const Variables& environment);

    [[nodiscard]] const QString& ownFolder() const { return m_ownFolder; }
    [[nodiscard]] const std::stop_token& stop() const { return m_stop; }

private:
    QString m_ownFolder;
    std::shared_ptr<ToolVersions> m_versions;
    std::stop_token m_stop;
};

/// `environment` with this copy first on its PATH.
Variables withTool(Variables environment, const ToolFacts& tool, const QString& program);

/// It fetches and starts the Bazel that a project asks for.
bool isBazelisk(const QString& program);

} // namespace shakedown
