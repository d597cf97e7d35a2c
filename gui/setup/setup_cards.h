// The boxes of the Set up page. They show a part of the doctor's report, and ask for changes.
#pragma once

#include "model/setup_report.h"

#include <QFrame>

class QGridLayout;
class QPushButton;

namespace shakedown {

/// Found against needed, with the fixes of each gap beside it.
class RequirementsCard : public QFrame {
    Q_OBJECT

public:
    /// `chosenFolders` are the keys for which the user has chosen one.
    RequirementsCard(const std::vector<RequirementCheck>& checks, QStringList chosenFolders);

signals:
    void installWanted(const RequirementCheck& gap);
    /// An empty folder leaves the choice to Shakedown again.
    void folderChosen(const QString& key, const QString& folder);
    void pythonPackageWanted(const QString& package);

private:
    void addRow(QGridLayout& grid, const RequirementCheck& check);
    QPushButton* folderButton(const RequirementCheck& check);

    QStringList m_chosenFolders;
};

class DependencyCard : public QFrame {
    Q_OBJECT

public:
    explicit DependencyCard(const DependencyState& state);

signals:
    /// Its name, or a folder.
    void chosen(const QString& choice);
    void comparisonWanted(const QString& other);
    void editWanted(const DependencyOffer& offer);
    void newChoiceWanted();
    void resetWanted();

private:
    QPushButton* moreButton(const DependencyState& state, const DependencyOffer& current);
};

} // namespace shakedown
