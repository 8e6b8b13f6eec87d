// Keeps each main part of a JavaScript engine busy, and prints one digest per part.
var ROUNDS = 22;
var seed = 1;

function random(limit) {
    seed = seed * 48271 % 2147483647;
    return seed % limit;
}

function digest(hash, text) {
    for (var i = 0; i < text.length; i++) hash = (hash * 31 + text.charCodeAt(i)) >>> 0;
    return hash;
}

function times(count, make) {
    var made = [];
    for (var i = 0; i < count; i++) made.push(make(i));
    return made;
}

function word() {
    return times(2 + random(6), function () { return "etaoinshrd".charAt(random(10)); }).join("");
}

function Point(x, y) { this.x = x; this.y = y; }
Point.prototype.plus = function (other) { return new Point(this.x + other.x, this.y + other.y); };

var parts = {
    calls: function () {
        function fibonacci(n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
        function adder(amount) { return function (value) { return value + amount; }; }
        return times(1000, adder).reduce(function (sum, add) { return add(sum); }, fibonacci(21));
    },
    objects: function () {
        var sum = new Point(0, 0), counts = {};
        for (var i = 0; i < 5000; i++) {
            var key = "key" + random(500);
            sum = sum.plus(new Point(i, random(9)));
            counts[key] = (counts[key] || 0) + 1;
            if (i % 7 === 0) delete counts[key];
        }
        return [sum.x, sum.y, Object.keys(counts).length];
    },
    strings: function () {
        var text = times(1000, word).join(" ");
        var mirrored = text.toUpperCase().split("").reverse().join("");
        return encodeURIComponent(mirrored.slice(0, 500) + "\u00e9\u20ac") + text.lastIndexOf("to");
    },
    expressions: function () {
        var text = times(400, function (i) { return word() + "@" + word() + ".org " + i; }).join(", ");
        return text.replace(/(\w+)@(\w+)\.org/g, "$2:$1").match(/\b[aeio]\w*?:\w+(?= \d*[05]\b)/g);
    },
    json: function () {
        var value = times(300, function (i) {
            return { id: i, name: word(), tags: [true, null, "a\n\"b\""], at: new Point(i / 8, -i) };
        });
        for (var i = 0; i < 3; i++) value = JSON.parse(JSON.stringify(value, null, i));
        return JSON.stringify(value[random(300)]);
    },
    sorting: function () {
        var numbers = times(1500, function () { return random(100000); });
        numbers.sort(function (a, b) { return a - b; });
        return numbers.slice(700, 720).concat(times(400, word).sort().slice(0, 20));
    },
    exceptions: function () {
        var caught = 0;
        function fail(depth) {
            try { return depth ? fail(depth - 1) : null.member; } finally { caught++; }
        }
        for (var i = 0; i < 500; i++) {
            try { fail(random(5)); } catch (error) { caught += error.name.length; }
        }
        return caught;
    },
    numbers: function () {
        return times(300, function () {
            var value = Math.sqrt(random(1000000)) / 7;
            return [parseFloat(String(value)), value.toFixed(3), value.toExponential(5), (value << 9).toString(36)];
        });
    }
};

Object.keys(parts).forEach(function (name) {
    var hash = 0;
    for (var round = 0; round < ROUNDS; round++) hash = digest(hash, String(parts[name]()));
    print(name, hash);
});
