#include "Targets.h"

#include "UserTextTargets.h"

#include "base/EscapeFilter.h"
#include "base/Text.h"
#include "model/HostList.h"
#include "remote/CapturedOutput.h"
#include "remote/shell/Frames.h"
#include "schedulers/slurm/Accounts.h"
#include "schedulers/slurm/ClassJobs.h"
#include "schedulers/slurm/Gres.h"
#include "schedulers/slurm/History.h"
#include "schedulers/slurm/JobDetails.h"
#include "schedulers/slurm/Logs.h"
#include "schedulers/slurm/Nodes.h"
#include "schedulers/slurm/Partitions.h"
#include "schedulers/slurm/Queue.h"
#include "schedulers/slurm/Reservations.h"
#include "schedulers/slurm/Slurm.h"
#include "schedulers/slurm/Submission.h"
#include "schedulers/slurm/WaitingTasks.h"
#include "tools/storage/Areas.h"
#include "tools/storage/FolderSizes.h"
#include "tools/storage/QuotaTools.h"
#include "widgets/terminal/TerminalScreen.h"

#include <QRect>
#include <QRegularExpression>
#include <QTimeZone>

namespace cloister::fuzz {

namespace {

constexpr Seconds longestTime(100'000'000'000);

template<typename T>
QList<T> itemsOf(const Result<QList<T>> &result)
{
    require(result || !result.error().message.isEmpty(), "a failure says what failed");
    return result.value_or(QList<T>());
}

template<typename T>
bool isWithin(const std::optional<T> &value, std::type_identity_t<T> most = std::numeric_limits<T>::max())
{
    return !value || (*value >= T() && *value <= most);
}

// Pieces of 1, 2, 3... bytes, as a link might deliver them.
QByteArrayList cutUp(const QByteArray &bytes)
{
    QByteArrayList pieces;
    for (qsizetype at = 0; at < bytes.size(); at += pieces.size())
        pieces << bytes.mid(at, pieces.size() + 1);
    return pieces;
}

void fuzzHostLists(const QByteArray &bytes)
{
    const QString text = decodeText(bytes).trimmed();
    const QStringList names = expandHostList(text).value_or(QStringList());
    require(names.size() <= hostListLimit, "a host list keeps to its limit");
    for (const QString &name : names) {
        require(!name.isEmpty() && name.size() <= 255, "a host's name has 1 to 255 characters");
        require(!name.contains(u'[') && !name.contains(u']'), "a host's name has no range left in it");
    }
    if (names.size() > 1)
        require(!naturalLess(names[0], names[1]) || !naturalLess(names[1], names[0]), "names have one order");
    for (const int index : expandIndexList(text).value_or(QList<int>()))
        require(index >= 0, "an index is not negative");
    if (const auto id = JobId::parse(text))
        require(id->taskCount > 0, "a job has a task");
}

void fuzzResources(const QByteArray &bytes)
{
    const QString text = decodeText(bytes).trimmed();
    const slurm::Tres tres = slurm::parseTres(text);
    require(isWithin(tres.cpus) && isWithin(tres.nodes) && isWithin(tres.memory), "an amount is not negative");
    for (const slurm::Tres &list : {tres, slurm::Tres{.gres = slurm::parseGres(text)}}) {
        for (const slurm::Gres &gres : list.gres) {
            require(isWithin(list.count(gres.name), std::numeric_limits<int>::max()), "a count fits an int");
            require(gres.indices().size() <= indexListLimit, "indices keep to their limit");
            require(gres.model().size() <= 3 * text.size(), "a model comes from the text");
        }
    }
    require(isWithin(parseSize(text, MiB)), "a size is not negative");
    const auto length = parseTypedDuration(text);
    require(isWithin(length, longestTime), "a time is in range");
    require(!length || parseWallTime(formatWallTime(*length)) == length, "a time is read back as written");
}

void checkJob(const Job &job)
{
    require(isWithin(job.cpus) && isWithin(job.nodeCount) && isWithin(job.gpus) && isWithin(job.otherAccelerators),
            "a job's counts are not negative");
    require(isWithin(job.elapsed, longestTime) && isWithin(job.timeLeft(), longestTime)
                && isWithin(job.cpuTime, std::chrono::milliseconds::max()),
            "a job's times are in range");
    for (const QDateTime &time : {job.submitTime, job.startTime, job.endTime})
        require(!time.isValid() || time.date().year() <= 9999, "a date can be written in ISO 8601");
    require(slurm::expandLogPattern(job.name, job).isEmpty() || !job.name.isEmpty(), "no pattern gives no path");
}

void checkNodes(const QList<Node> &nodes)
{
    QList<Accelerator> accelerators = sumAccelerators(nodes);
    for (const Node &node : nodes) {
        require(isWithin(node.cpus) && isWithin(node.allocatedCpus), "a node's CPUs are not negative");
        require(node.isScheduled(), "a node has a state");
        accelerators << node.accelerators;
    }
    for (const Accelerator &item : std::as_const(accelerators)) {
        require(item.total >= 0 && isWithin(item.allocated, item.total) && isWithin(item.free, item.total),
                "no more accelerators are free or allocated than there are");
    }
}

template<typename T>
std::optional<QList<T>> readAsItArrives(const Query<QList<T>> &query, const QByteArrayList &pieces)
{
    CapturedOutput captured(true, query.readAhead);
    for (const QByteArray &piece : pieces)
        captured.addOutput(piece);
    const auto items = query.read(captured.take({.status = 0}));
    return items ? std::optional(*items) : std::nullopt;
}

template<typename T>
void checkPiecesReadAsWhole(Query<QList<T>> (*makeQuery)(), const QByteArray &bytes)
{
    require(readAsItArrives(makeQuery(), cutUp(bytes)) == readAsItArrives(makeQuery(), {bytes}),
            "an output reads the same however it is cut up");
}

void fuzzSlurm(const QByteArray &bytes)
{
    const QString text = decodeText(bytes);
    checkNodes(itemsOf(slurm::parseNodes(text)));
    for (const Partition &partition : itemsOf(slurm::parsePartitions(text)))
        require(isWithin(partition.maxNodes) && isWithin(partition.nodeCount), "a partition's size is not negative");
    for (const Reservation &reservation : itemsOf(slurm::parseReservations(text))) {
        require(isWithin(reservation.nodeCount), "a reservation's size is not negative");
        for (const QString &user : reservation.users.denied)
            require(!reservation.users.admits(user), "a denied user is not admitted");
    }

    const QString delimiter = slurm::guessDelimiter(text);
    QList<Job> jobs = itemsOf(slurm::parseQueue(text, delimiter)) + itemsOf(slurm::parseHistory(text, delimiter));
    for (const slurm::JobDetails &details : itemsOf(slurm::parseJobDetails(text)))
        jobs << details.job;
    for (const ClassJob &item : itemsOf(slurm::parseClassJobs("squeue", text, delimiter)))
        jobs << item.job;
    std::ranges::for_each(jobs + foldArrays(jobs), checkJob);

    checkPiecesReadAsWhole(slurm::nodesQuery, bytes);
    if (!delimiter.isEmpty())
        checkPiecesReadAsWhole(slurm::compactQueueQuery, QString(text).replace(delimiter, slurm::separator()).toUtf8());
    std::ignore = slurm::waitingRecordsQuery().read({.standardOutput = text, .exit = {.status = 0}});

    for (const FairShare &share : itemsOf(slurm::parseFairShares(text)))
        require(isWithin(share.factor), "a fair share is a number");
    itemsOf(slurm::parseAssociations(text));
    itemsOf(slurm::parseQos(text));
    if (const auto id = slurm::parseSubmission("sbatch", text).map(&slurm::BatchReply::jobId))
        require(JobId::parse(*id).has_value(), "sbatch's answer is a job's ID");
}

void fuzzQuotas(const QByteArray &bytes)
{
    const QString text = decodeText(bytes);
    const QDateTime now = QDateTime::fromSecsSinceEpoch(1'800'000'000, QTimeZone::UTC);
    QList<Quota> quotas = itemsOf(storage::parseLfsQuota(text)) + itemsOf(storage::parseLinuxQuota(text, now))
                          + itemsOf(storage::parseGpfsQuota(text)) + itemsOf(storage::parseBeeGfsQuota(text))
                          + storage::readAreaProbe({.path = "/home/ada"}, {text}, now).asOf(now + 1h).quotas;
    for (const storage::Disk &disk : itemsOf(storage::parseDiskFree(text, text)))
        quotas << disk.quota;
    for (const Quota &quota : std::as_const(quotas)) {
        for (const Usage &usage : {quota.space, quota.files}) {
            require(isWithin(usage.used) && isWithin(usage.soft) && isWithin(usage.hard) && isWithin(usage.fraction()),
                    "a quota's figures are not negative");
            require(isWithin(usage.graceLeft, longestTime), "a grace period is in range");
        }
    }
    for (const auto &[path, size] : storage::parseFolderSizes(bytes))
        require(size >= 0, "a folder's size is not negative");
}

// With neighbouring output joined, which a reader does only within one read.
QList<std::tuple<Frame::Kind, int, QByteArray>> readFrames(const QByteArrayList &pieces)
{
    FrameReader reader("TAG");
    QList<Frame> frames;
    for (const QByteArray &piece : pieces) {
        for (const Frame &frame : reader.read(piece)) {
            if (!frames.isEmpty() && frames.last().kind == frame.kind && frames.last().slot == frame.slot)
                frames.last().data += frame.data;
            else
                frames << frame;
        }
        require(reader.noise().size() <= 5 * KiB, "little noise is kept");
    }
    QList<std::tuple<Frame::Kind, int, QByteArray>> values;
    for (const Frame &frame : std::as_const(frames))
        values.emplaceBack(frame.kind, frame.slot, frame.data);
    return values;
}

void fuzzFrames(const QByteArray &bytes)
{
    require(readFrames({bytes}) == readFrames(cutUp(bytes)), "frames do not depend on how the stream is cut up");

    const QByteArray payload = bytes.left(1300);
    const auto frames =
        readFrames(cutUp(QByteArray(bytes).replace("TAG", "tag") + "TAG 7 o:" + payload.toPercentEncoding() + '\n'));
    require(frames.size() == 1 && frames[0] == std::tuple(Frame::Kind::Output, 7, payload),
            "a frame is found after any noise");
}

void fuzzTerminal(const QByteArray &bytes)
{
    static const QRegularExpression controlString(R"(\x1b[\]PX^_]|\xc2[\x80-\x9f])");
    for (const auto keep : {EscapeFilter::Keep::Progress, EscapeFilter::Keep::Screen}) {
        TerminalScreen screen;
        bool answered = false;
        QObject::connect(&screen, &TerminalScreen::reply, &screen, [&answered] { answered = true; });
        EscapeFilter filter(keep);
        QByteArray passed;
        for (const QByteArray &piece : cutUp(bytes)) {
            const QByteArray part = filter.filter(piece);
            screen.feed(part);
            passed += part;
        }
        screen.resize({int(20 + bytes.size() % 100), int(5 + bytes.size() % 30)});
        screen.feed(passed);
        require(QRect({}, screen.size()).contains(screen.cursor().value_or(QPoint())),
                "the cursor stays on the screen");
        require(passed == EscapeFilter(keep).filter(bytes), "what passes does not depend on how it is cut up");
        require(!QString::fromLatin1(passed).contains(controlString), "no control string passes");
        require(keep == EscapeFilter::Keep::Screen || (!answered && !screen.isFullScreen()),
                "a log gets no answer and keeps its scrollback");
    }
}

} // namespace

const QMap<QString, Target> &targets()
{
    static const QMap<QString, Target> all{{"host-lists", fuzzHostLists},
                                           {"resources", fuzzResources},
                                           {"slurm", fuzzSlurm},
                                           {"quotas", fuzzQuotas},
                                           {"frames", fuzzFrames},
                                           {"terminal", fuzzTerminal},
                                           {"logs", fuzzLogs},
                                           {"job-scripts", fuzzJobScripts},
                                           {"lessons", fuzzLessons},
                                           {"files", fuzzFiles},
                                           {"packages", fuzzPackages}};
    return all;
}

} // namespace cloister::fuzz
