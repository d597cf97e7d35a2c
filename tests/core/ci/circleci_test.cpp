#include "listed_jobs.h"

using namespace shakedown;

class CircleCiTest : public QObject {
    Q_OBJECT

    static ListedJobs read(const QByteArray& text) {
        return ListedJobs({{".circleci/config.yml", "version: 2.1\n" + text}});
    }

private slots:
    void aMatrixFillsInParametersAndExecutors() {
        const auto jobs = read(
            "executors:\n  gcc:\n    parameters: {v: {type: string}}\n"
            "    docker: [{image: 'gcc:<< parameters.v >>', environment: {A: 1, B: 1}}]\n"
            "jobs:\n  test:\n    parameters: {v: {type: string}, mode: {type: string}}\n"
            "    executor: {name: gcc, v: << parameters.v >>}\n    environment: {B: $A}\n"
            "    steps: [checkout, run: make << parameters.mode >>]\n"
            "workflows:\n  all:\n    jobs:\n    - hold: {type: approval}\n"
            "    - test:\n        matrix:\n          parameters: {v: [9, 12], mode: [a, b]}\n"
            "          exclude: [{v: 9, mode: b}]\n"
            "    - test: {name: own-<< matrix.v >>, mode: c, matrix: {parameters: {v: [8]}}}\n");
        QCOMPARE(jobs.problems(), "");
        QCOMPARE(jobs.names(), QStringList({"test-a-9", "test-a-12", "test-b-12", "own-8"}));
        QCOMPARE(jobs.job(2).container.value().image, "gcc:12");
        QCOMPARE(jobs.commands(2), QStringList({"actions/checkout", "make b"}));
        const CiStep step = jobs.steps(2).back();
        QCOMPARE(step.environment["A"] + step.environment["B"], "1$A");
        QCOMPARE(step.environment["BASH_ENV"], "/t/bash_env");
        QCOMPARE(step.shell, "bash -eo pipefail {0}");
    }

    void commandsAndConditionsAreUnfolded() {
        const auto jobs = read(
            "parameters: {deep: {type: boolean, default: false}}\n"
            "commands:\n  go:\n"
            "    parameters: {x: {type: boolean, default: no}, more: {type: steps, default: []}}\n"
            "    steps:\n    - run: go<<# parameters.x >> -x<</ parameters.x >> \\<<END\n"
            "    - steps: << parameters.more >>\n"
            "    - unless: {condition: << parameters.x >>, steps: [run: plain]}\n"
            "jobs:\n  build:\n    machine: true\n    steps:\n"
            "    - go\n    - go: {x: true, more: [run: inner]}\n"
            "    - when:\n        steps: [run: topic]\n        condition:\n          and:\n"
            "          - equal: [topic, << pipeline.git.branch >>]\n"
            "          - not: << pipeline.parameters.deep >>\n"
            "    - when: {condition: << pipeline.schedule.name >>, steps: [run: maybe]}\n");
        QCOMPARE(jobs.commands().join(','), "go <<END,plain,go -x <<END,inner,topic,maybe");
        QCOMPARE(jobs.steps().back().condition, StepCondition::Undecided);
    }

    void aPatternThatCannotBeReadDecidesNothing() {
        const auto conditionOf = [](const QByteArray& pattern) {
            const auto jobs = read("jobs: {build: {steps: [when: {steps: [run: x], condition: "
                                   "{matches: {value: a, pattern: '" +
                                   pattern + "'}}}]}}\n");
            return jobs.steps().back().condition;
        };
        QCOMPARE(conditionOf("(b)"), StepCondition::Fails);
        QCOMPARE(conditionOf("(b"), StepCondition::Undecided);
    }

    void stepsKeepTheirFolderShellAndWhen() {
        const auto jobs =
            read("jobs:\n  build:\n    working_directory: ~/src\n"
                 "    machine: true\n    steps:\n"
                 "    - run: {command: ls ~/src/a, working_directory: ~/src/b}\n"
                 "    - run: {command: b, shell: /bin/sh -e, working_directory: ~/x}\n"
                 "    - run: {command: f, when: on_fail}\n"
                 "    - run: {command: z, when: always}\n");
        const auto steps = jobs.steps();
        QCOMPARE(steps.at(0).script, "ls \"$CIRCLE_WORKING_DIRECTORY\"/a");
        QCOMPARE(steps.at(0).directory + steps.at(1).directory, "b/h/x");
        QCOMPARE(steps.at(1).shell, "sh -e {0}");
        QCOMPARE(jobs.commands().mid(1).join(' '), "b z");
        QCOMPARE(jobs.commands(0, {{0, {StepEnd::Failed}}}).mid(1).join(' '), "f z");
    }

    void orbsAndServicesAreNamed() {
        const auto jobs = read("jobs:\n"
                               "  a: {docker: [image: gcc, image: redis], steps: [cov/upload]}\n"
                               "  b: {executor: win/default, steps: [run: x]}\n"
                               "workflows: {all: {jobs: [a, b, node/test]}}\n");
        QCOMPARE(jobs.job(0).notUnderstood, QStringList({"docker: redis", "orb: cov"}));
        QCOMPARE(jobs.commands(0), QStringList("cov/upload"));
        QCOMPARE(jobs.job(1).system, CiSystem::Windows);
        QCOMPARE(jobs.commands(2), QStringList("node/test"));
    }

    void faultsHaveTheirLine() {
        VERIFY_CONTAINS(read("commands: {a: {steps: [a]}}\njobs: {b: {steps: [a]}}\n").problems(),
                        "config.yml:2: This refers to itself");
        VERIFY_CONTAINS(read("jobs: {b: {parameters: {x: {type: string}}}}\n"
                             "workflows: {all: {jobs: [b]}}\n")
                            .problems(),
                        "config.yml:3: The parameter \"x\" has no value");
    }
};

SHAKEDOWN_SUITE(CircleCiTest)
#include "circleci_test.moc"
