// A quick pass over the main parts of a JavaScript engine. A wrong result throws.
function expect(name, expected, actual) {
    if (String(actual) !== expected) throw new Error(name + ": expected " + expected + ", got " + actual);
    print(name, actual);
}

function fibonacci(n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
expect("recursion", "17711", fibonacci(22));
expect("closures", "7", (function (a) { return function (b) { return a + b; }; })(3)(4));
expect("apply and bind", "9", Math.max.bind(null, 9).apply(null, [1, 2]));
expect("eval", "42", eval("var product = 6; product * 7"));

var square = Object.create({ get area() { return this.side * this.side; } });
square.side = 12;
expect("prototypes", "144", square.area);
var table = {};
for (var i = 0; i < 3000; i++) table["key" + i % 700] = { owner: table, index: i };
delete table.key5;
Duktape.gc();
expect("objects", "699,2806", [Object.keys(table).length, table.key6.index]);

expect("strings", "C-B-A", " a b c ".trim().toUpperCase().split(" ").reverse().join("-"));
expect("unicode", "%C3%89%E2%82%AC", encodeURIComponent("\u00e9\u20ac".toUpperCase()));
expect("replace", "25/12/1999", "1999-12-25".replace(/(\d{4})-(\d+)-(\d+)/, "$3/$2/$1"));
expect("match", "Noon,deed", "Noon moon deed".match(/\b(\w)(\w)\2\1\b/gi));
expect("json", '{"a":[1.5,null,"\\n"],"b":{}}', JSON.stringify(JSON.parse('{"a": [15e-1, null, "\\u000a"], "b": {}}')));

var numbers = [];
for (i = 0; i < 1000; i++) numbers.push(i * 7919 % 1000);
expect("sorting", "999,998,997", numbers.sort(function (a, b) { return b - a; }).slice(0, 3));

var trace = [];
try {
    try { null.member; } finally { trace.push("finally"); }
} catch (error) { trace.push(error.name); }
try { eval("1 +"); } catch (error) { trace.push(error.name); }
expect("exceptions", "finally,TypeError,SyntaxError", trace);

expect("shortest form", "0.30000000000000004,1e+21,1e-7", [0.1 + 0.2, 1e21, 1e-7]);
expect("formatting", "3.142,1.23e+4,ff.8", [Math.PI.toFixed(3), (12345).toExponential(2), (255.5).toString(16)]);
expect("special values", "NaN,-Infinity,false", [0 / 0, 1 / -0, NaN < 1 || NaN >= 1]);
expect("bits", "4294967295,-2147483648,-4,-1", [-1 >>> 0, 1 << 31, -7 >> 1, -7 % 3]);
expect("dates", "2000-02-29T12:00:00.000Z", new Date(Date.UTC(2000, 1, 29, 12)).toISOString());
expect("buffers", "0,0,192,63", Array.prototype.join.call(new Uint8Array(new Float32Array([1.5]).buffer)));
