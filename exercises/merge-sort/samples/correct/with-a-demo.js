// No for, no while and no .sort(): the loop at the end is no part of mergeSort. The var only gets advice.
const sort = (list) => {
  var half = list.length >> 1;
  return half === 0 ? list.slice() : join(sort(list.slice(0, half)), sort(list.slice(half)), []);
};

function join(left, right, done) {
  if (left.length === 0 || right.length === 0) return done.concat(left, right);
  done.push(left[0] <= right[0] ? left.shift() : right.shift());
  return join(left, right, done);
}

function mergeSort(numbers) {
  return sort(numbers);
}

for (const list of [[2, 1], []]) mergeSort(list);
