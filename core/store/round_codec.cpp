// The names here are the stored format, and that of bundles. A field may be added, and reads as its
// default from older rounds; renaming or removing one needs a migration in database.cpp.
#include "store/round_codec.h"

#include "model/error.h"
#include "model/text.h"
#include "store/stored_fields.h"

namespace shakedown::qa {
namespace step {

STORED_FIELDS(Install, line)
STORED_FIELDS(Program, command, mustUseGpu)
STORED_FIELDS(Tests, ref, filter, defines)
STORED_FIELDS(Compare, base, ref, defines)
STORED_FIELDS(Accuracy, ref, command, reference, tolerance)
STORED_FIELDS(Version, package, expected)
STORED_FIELDS(Age, package, days)
STORED_FIELDS(Libraries, package)
STORED_FIELDS(Manual, instructions)

} // namespace step

STORED_FIELDS(Axis, field, values)
STORED_FIELDS(WrittenMatrix, axes, include, exclude)
STORED_FIELDS(MatrixFile, path)
STORED_FIELDS(MatrixGenerator, command)

namespace {

/// One for each alternative of MatrixSource, and of RoundRecord, in order.
constexpr std::array matrixKinds{"none", "written", "file", "generator"};
constexpr std::array recordKinds{"entry", "result", "waiver", "sign-off", "slurm-job"};

} // namespace
} // namespace shakedown::qa

// NOLINTBEGIN(readability-identifier-naming): the library's own names
namespace nlohmann {

template <>
struct adl_serializer<shakedown::qa::Step> {
    static constexpr auto kinds = namesOf(shakedown::qa::CheckKind());

    static void to_json(json& out, const shakedown::qa::Step& step) {
        out = shakedown::bodyOf(step);
        out["kind"] = kinds.at(step.index());
    }
    static void from_json(const json& in, shakedown::qa::Step& step) {
        step = shakedown::variantFrom<shakedown::qa::Step>(kinds, in.at("kind").get<QString>(), in);
    }
};

template <>
struct adl_serializer<shakedown::qa::MatrixSource> {
    static void to_json(json& out, const shakedown::qa::MatrixSource& source) {
        out = shakedown::bodyOf(source);
        out["kind"] = shakedown::qa::matrixKinds.at(source.index());
    }
    static void from_json(const json& in, shakedown::qa::MatrixSource& source) {
        source = shakedown::variantFrom<shakedown::qa::MatrixSource>(
            shakedown::qa::matrixKinds, in.at("kind").get<QString>(), in);
    }
};

} // namespace nlohmann
// NOLINTEND(readability-identifier-naming)

namespace shakedown::qa {

STORED_FIELDS(Check, name, step, optional, once, only, except, timeout)
STORED_FIELDS(Checklist, name, package, version, matrix, environment, checks)
STORED_FIELDS(Release, version, revision, commit, changes, refs)
STORED_FIELDS(RoundRequest, file, project, ref, channel)
STORED_FIELDS(ChecklistHome, repository, content, folder)
STORED_FIELDS(Round, id, started, request, home, checklist, release)

STORED_FIELDS(Machine, site, host, system, deviceId, hardware, driver)
STORED_FIELDS(MatrixEntry, name, fields)
STORED_FIELDS(CellResult, id, time, entry, check, status, obstacle, detail, run, seconds, machine,
              packageVersion, person, screenshots)
STORED_FIELDS(Waiver, id, time, entry, check, person, reason, status, detail)
STORED_FIELDS(SignOff, id, time, person, remark, release, packageVersions, machines, evidence)
STORED_FIELDS(SlurmJob, id, time, entry, checks, folder, number, state, detail)

namespace {

template <typename Reader>
auto readOfRound(const QString& text, const Reader& read) {
    try {
        return read(parseJson(text.toUtf8()));
    } catch (const std::exception& failure) {
        throw Error::blocked({.code = "store-failed",
                              .summary = tr("This round's record cannot be read."),
                              .evidence = {failure.what()},
                              .remedy = tr("If a newer Shakedown wrote it, open it with that.")});
    }
}

} // namespace

QString encodeDefinition(const Round& round) {
    return jsonText(Json(round));
}

QString encodeRequest(const RoundRequest& request) {
    return jsonText(Json(request));
}

StoredEvent encodeRecord(const RoundRecord& record) {
    return {recordKinds.at(record.index()), jsonText(bodyOf(record))};
}

Round decodeDefinition(const QString& text) {
    return readOfRound(text, [](const Json& body) { return body.get<Round>(); });
}

RoundRequest decodeRequest(const QString& text) {
    return readOfRound(text, [](const Json& body) { return body.get<RoundRequest>(); });
}

RoundRecord decodeRecord(const StoredEvent& stored) {
    return readOfRound(stored.body, [&stored](const Json& body) {
        return variantFrom<RoundRecord>(recordKinds, stored.kind, body);
    });
}

QList<RoundRecord> recordsOf(const Round& round) {
    QList<RoundRecord> records;
    std::ranges::copy(round.entries, std::back_inserter(records));
    std::ranges::copy(round.results, std::back_inserter(records));
    std::ranges::copy(round.waivers, std::back_inserter(records));
    std::ranges::copy(round.signOffs, std::back_inserter(records));
    std::ranges::copy(round.jobs, std::back_inserter(records));
    return records;
}

} // namespace shakedown::qa
