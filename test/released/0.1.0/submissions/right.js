const sum = (numbers) => numbers.reduce((a, b) => b + a, 0);
