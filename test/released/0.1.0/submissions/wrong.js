const sum = (numbers) => numbers[0];
