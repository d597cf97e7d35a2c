#include "jobs/checklist/package_checks.h"

#include "checklist/package_versions.h"
#include "jobs/checklist/package_libraries.h"
#include "model/text.h"

namespace shakedown::qa {
namespace {

/// What `judge` makes of the package, if it is there.
Finding
judgePackage(const QString& written, const EntrySite& site, const Transcript& log,
             const std::function<Finding(const Distribution&, const QList<Distribution>&)>& judge) {
    const QString name = written.isEmpty() ? site.package() : site.expanded(written);
    const QList<Distribution> all = distributionsIn(site.environment().prefix);
    Finding finding;
    if (const Distribution* package = distributionNamed(all, name)) {
        log.write(tr("%1 %2, by %3").arg(package->name, package->version, package->record));
        finding = judge(*package, all);
    } else {
        for (const Distribution& other : all) {
            log.write(tr("Installed: %1 %2").arg(other.name, other.version));
        }
        finding.detail = name.isEmpty() ? tr("No package is named, and none was installed.")
                                        : tr("%1 is not installed.").arg(name);
    }
    log.write(finding.detail);
    return finding;
}

} // namespace

Finding checkVersion(const step::Version& check, const EntrySite& site, const Transcript& log) {
    const QString expected =
        site.expanded(check.expected.isEmpty() ? "${version}" : check.expected);
    return judgePackage(check.package, site, log, [&](const Distribution& package, const auto&) {
        if (isExpectedVersion(package.version, expected)) {
            return Finding{Status::Passed, tr("%1 is %2.").arg(package.name, package.version)};
        }
        return Finding{Status::Failed,
                       tr("%1 is %2, not %3.").arg(package.name, package.version, expected)};
    });
}

Finding checkAge(const step::Age& check, const EntrySite& site, QDate today,
                 const Transcript& log) {
    return judgePackage(check.package, site, log, [&](const Distribution& package, const auto&) {
        const QString title = package.name + " " + package.version;
        const QDate built = dateInVersion(package.version);
        if (!built.isValid()) {
            return Finding{Status::Failed, tr("%1 has no date in its version.").arg(title)};
        }
        const qint64 days = built.daysTo(today);
        if (days < 0) {
            return Finding{Status::Failed, tr("%1 is dated %2, which is in the future.")
                                               .arg(title, built.toString(Qt::ISODate))};
        }
        const QString age = counted(days, "%1 day", "%1 days");
        if (days > check.days) {
            return Finding{Status::Failed,
                           tr("%1 is %2 old, and may be %3.")
                               .arg(title, age, counted(check.days, "%1 day", "%1 days"))};
        }
        return Finding{Status::Passed, tr("%1 is %2 old.").arg(title, age)};
    });
}

Finding checkLibraries(const step::Libraries& check, const EntrySite& site, const Transcript& log) {
    return judgePackage(
        check.package, site, log, [&](const Distribution& package, const QList<Distribution>& all) {
            return judgeBinaries(package, dependenciesOf(package, all), site.environment(), log);
        });
}

} // namespace shakedown::qa
