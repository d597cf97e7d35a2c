// The Disk use page: what workspaces, builds, caches and logs take, and cleaning them.
#pragma once

#include "model/disk_item.h"
#include "models/task.h"
#include "widgets/notice.h"

#include <QLineEdit>
#include <QTreeWidget>

namespace shakedown {

class DiskPage : public QWidget {
    Q_OBJECT

public:
    DiskPage();

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// Returns a sentence on what it did, if anything.
    using Work = std::function<QString(const std::stop_token&, const ProgressSink&)>;

    struct Surveyed {
        QString said;
        QList<DiskItem> items;
        QString cacheFolder;
        qint64 limit = 0;
    };

    QLayout* settingsRow();
    /// Does `work`, then measures everything again.
    void perform(const Work& work);
    void showSurvey(const Surveyed& survey);
    void followTick(QTreeWidgetItem* changed);
    void showTicked();
    [[nodiscard]] QList<DiskItem> ticked() const;
    void askToRemove(const QList<DiskItem>& items, const std::function<void()>& first = {});
    void saveLimit();

    QList<DiskItem> m_items;
    QLabel* m_status = newLabel({}, "", Tone::Muted);
    QLabel* m_cacheFolder = newParagraph({}, "", Tone::Muted);
    QLineEdit* m_limit = new QLineEdit;
    QPushButton* m_cancel = newButton(tr("■ Cancel"), "cancelDisk");
    QPushButton* m_remove = newButton({}, "removeTicked", "primary");
    QWidget* m_controls;
    Notice* m_notice = new Notice(Tone::Bad);
    QTreeWidget* m_tree = new QTreeWidget;
    Task m_working;
};

} // namespace shakedown
