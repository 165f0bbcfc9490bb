#include "core/interop/dis/decoder.h"

#include "core/base/text.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace defilade::dis {
namespace {

constexpr std::size_t headerSize = 12;

constexpr int entityStateType = 1;
constexpr int fireType = 2;
constexpr int detonationType = 3;
constexpr int entityUpdateType = 67;

/// The size of its fixed part.
std::size_t shortestOfType(int type) {
    switch (type) {
    case entityStateType:
        return 144;
    case fireType:
        return 96;
    case detonationType:
        return 104;
    case entityUpdateType:
        return 72;
    default:
        return headerSize;
    }
}

/// Reads by offset from bytes that are known to be long enough.
class PduReader {
public:
    explicit PduReader(std::string_view bytes) : bytes_(bytes) {}

    bool finite = true;

    std::uint64_t bits(std::size_t at, std::size_t size) const {
        std::uint64_t value = 0;
        for (const char byte : bytes_.substr(at, size)) {
            value = value << 8U | static_cast<unsigned char>(byte);
        }
        return value;
    }
    int whole(std::size_t at, std::size_t size) const { return static_cast<int>(bits(at, size)); }

    /// Three numbers of `size` bytes each.
    std::array<double, 3> triple(std::size_t at, std::size_t size) {
        std::array<double, 3> values{};
        for (double& value : values) {
            const std::uint64_t raw = bits(std::exchange(at, at + size), size);
            value = size == 8 ? std::bit_cast<double>(raw)
                              : std::bit_cast<float>(static_cast<std::uint32_t>(raw));
            finite = finite && std::abs(value) < 1e9;
        }
        return values;
    }

    std::string marking(std::size_t at) const {
        std::string text(bytes_.substr(at, 11));
        text.resize(std::min(text.size(), text.find('\0')));
        std::ranges::replace_if(text, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
        return std::string(trimmed(text));
    }

private:
    std::string_view bytes_;
};

/// From the body's axes (forward, right and down) to the earth's.
Geocentric turned(const std::array<double, 3>& angles, Geocentric vector) {
    const auto turn = [](double& a, double& b, double angle) {
        const double before = a;
        a = std::cos(angle) * before - std::sin(angle) * b;
        b = std::sin(angle) * before + std::cos(angle) * b;
    };
    turn(vector[1], vector[2], angles[2]);
    turn(vector[2], vector[0], angles[1]);
    turn(vector[0], vector[1], angles[0]);
    return vector;
}

EntityState readEntityState(PduReader& in) {
    constexpr int ascii = 1;
    return {.entity = in.whole(16, 2),
            .force = in.whole(18, 1),
            .type = {in.whole(20, 1), in.whole(21, 1), in.whole(22, 2), in.whole(24, 1), in.whole(25, 1),
                     in.whole(26, 1), in.whole(27, 1)},
            .velocity = in.triple(36, 4),
            .location = in.triple(48, 8),
            .orientation = in.triple(72, 4),
            .appearance = static_cast<std::uint32_t>(in.bits(84, 4)),
            .marking = in.whole(128, 1) == ascii ? in.marking(129) : "",
            .algorithm = in.whole(88, 1)};
}

EntityUpdate readEntityUpdate(PduReader& in) {
    return {in.whole(16, 2), in.triple(20, 4), in.triple(32, 8), in.triple(56, 4),
            static_cast<std::uint32_t>(in.bits(68, 4))};
}

Burst readBurst(PduReader& in, bool fire) {
    const Geocentric place = in.triple(fire ? 40 : 48, 8);
    return {in.whole(16, 2),
            {in.whole(18, 2), in.whole(20, 2), in.whole(22, 2)},
            in.whole(34, 2),
            place,
            place,
            in.whole(fire ? 68 : 76, 1) == 2,
            fire ? 0 : in.whole(100, 1)};
}

Fault readPdu(std::string_view& bytes, std::vector<Pdu>& pdus) {
    if (bytes.size() < headerSize) {
        return Fault::Short;
    }
    PduReader in(bytes);
    Pdu pdu{{in.whole(0, 1), in.whole(1, 1),
             static_cast<std::int64_t>((in.bits(4, 4) >> 1U) * 3'600'000 >> 31U), 0, 0},
            in.whole(2, 1)};
    if (pdu.header.version != 6 && pdu.header.version != 7) {
        return Fault::UnknownVersion;
    }
    const std::size_t length = in.bits(8, 2);
    if (length > bytes.size() || length < shortestOfType(pdu.type)) {
        return Fault::Short;
    }
    const bool burst = pdu.type == fireType || pdu.type == detonationType;
    if (pdu.type == entityStateType) {
        pdu.body = readEntityState(in);
    } else if (pdu.type == entityUpdateType) {
        pdu.body = readEntityUpdate(in);
    } else if (burst) {
        pdu.body = readBurst(in, pdu.type == fireType);
    }
    if (!std::holds_alternative<std::monostate>(pdu.body)) {
        pdu.header.site = in.whole(burst ? 30 : 12, 2);
        pdu.header.application = in.whole(burst ? 32 : 14, 2);
    }
    if (!in.finite) {
        return Fault::Nonsense;
    }
    pdus.push_back(std::move(pdu));
    // In a bundle each begins on a multiple of 8 bytes, and no version is 0.
    bytes.remove_prefix(std::min(bytes.size(), bytes.find_first_not_of('\0', length)));
    return Fault::None;
}

} // namespace

Datagram decode(std::string_view bytes) {
    Datagram datagram{.fault = bytes.size() > largestDatagram ? Fault::Oversized : Fault::None};
    while (datagram.fault == Fault::None && (datagram.pdus.empty() || !bytes.empty())) {
        datagram.fault = readPdu(bytes, datagram.pdus);
    }
    return datagram;
}

Geocentric reckoningVelocityOf(const EntityState& state) {
    // Algorithm 1 is for what does not move, and 6 to 9 give the velocity in the body's axes.
    if (state.algorithm == 1 || (state.appearance & frozenBit) != 0) {
        return {};
    }
    return state.algorithm >= 6 && state.algorithm <= 9 ? turned(state.orientation, state.velocity)
                                                        : state.velocity;
}

Geocentric forwardOf(const EntityState& state) {
    return turned(state.orientation, {1, 0, 0});
}

} // namespace defilade::dis
