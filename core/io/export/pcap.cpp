// DIS as a capture of UDP datagrams from and to the loopback address, so that no tool that plays it back
// sends it anywhere else unless told to.
#include "core/base/problem.h"
#include "core/io/dis/publisher.h"
#include "core/io/export/encoders.h"

namespace defilade {
namespace {

using dis::appendBigEndian;

constexpr int disPort = 3000;

void appendWords(std::string& out, std::initializer_list<std::uint64_t> words, int bytes) {
    std::ranges::for_each(words, [&](std::uint64_t word) { appendBigEndian(out, word, bytes); });
}

/// With Ethernet, IPv4 and UDP headers. UDP over IPv4 needs no checksum.
std::string framed(const std::string& payload) {
    std::array<std::uint64_t, 10> ip{0x4500, 28 + payload.size(), 0, 0x4000, 0x4011, 0, 0x7F00, 1, 0x7F00, 1};
    std::uint64_t sum = 0;
    std::ranges::for_each(ip, [&](std::uint64_t word) { sum = (sum + word) % 0xFFFF; });
    ip[5] = 0xFFFF - sum;
    std::string frame(12, '\0');
    appendWords(frame, {0x0800}, 2);
    std::ranges::for_each(ip, [&](std::uint64_t word) { appendBigEndian(frame, word, 2); });
    appendWords(frame, {disPort, disPort, 8 + payload.size(), 0}, 2);
    return frame + payload;
}

} // namespace

std::string encodePcap(const Chronicle& chronicle, const Globe& globe, int version, int exercise,
                       const Advance& advance) {
    const Recording& recording = *chronicle.recording;
    if (chronicle.instantOf({}).milliseconds < 0 ||
        chronicle.instantOf(recording.end()).milliseconds / 1000 > 0xFFFF'FFFF) {
        throw Failure("A pcap file holds times from 1970 to 2105 only. Give the scenario a start in those "
                      "years, and run it again.");
    }
    // The magic number, the version, two that are unused, the longest packet, and Ethernet.
    std::string bytes;
    appendWords(bytes, {0xA1B2'C3D4, 0x0002'0004, 0, 0, 0xFFFF, 1}, 4);
    dis::Publisher publisher(recording, globe);
    for (Tick tick; tick <= recording.end(); ++tick.count) {
        advance(static_cast<double>(tick.count) / static_cast<double>(recording.end().count + 1));
        const std::int64_t milliseconds = chronicle.instantOf(tick).milliseconds;
        for (const std::string& pdu : publisher.pdusAt(tick, {version, exercise, milliseconds})) {
            const std::string frame = framed(pdu);
            const auto time = static_cast<std::uint64_t>(milliseconds);
            appendWords(bytes, {time / 1000, time % 1000 * 1000, frame.size(), frame.size()}, 4);
            bytes += frame;
        }
    }
    return bytes;
}

} // namespace defilade
