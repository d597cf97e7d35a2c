// A real Slurm cluster of one node, in a temporary folder. SLURM_CONF names it while it lives, and
// its daemons end with it, or with the test if that dies first.
//
// Partitions: `main` (the default, whose jobs are requeued when preempted), `other`, `short` (of
// one minute), `closed` (which starts nothing) and `urgent` (which preempts). The node has the
// feature `fast`, and two GPUs that Slurm hands out but no driver knows.
#pragma once

#include "process/process.h"
#include "support/checks.h"

#include <QTemporaryDir>

namespace shakedown {

class SlurmCluster {
public:
    static constexpr int cpus = 8;

    /// Why there can be none here. Empty if there can.
    static QString lack();

    SlurmCluster();

    /// Whether the node takes jobs, within a minute.
    [[nodiscard]] bool becomesReady() const;
    [[nodiscard]] QString logs() const;

    void stopController();
    /// With no memory of any job, so that numbers start again at 1.
    void startControllerAnew();

private:
    [[nodiscard]] std::unique_ptr<Process> daemon(const QString& name,
                                                  const QStringList& arguments) const;

    QTemporaryDir m_folder;
    ScopedVariable m_configuration;
    std::unique_ptr<Process> m_munge;
    std::unique_ptr<Process> m_controller;
    std::unique_ptr<Process> m_node;
};

} // namespace shakedown
